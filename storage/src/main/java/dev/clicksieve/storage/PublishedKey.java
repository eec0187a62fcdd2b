package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.text.Json;

/**
 * A key of the user's that a run has created, as {@link HashNames#PUBLISHED} records it.
 *
 * @param copyOf the hash of a count's clicks that the key is equal to
 */
record PublishedKey(String key, Publication.Type type, String copyOf) {

    static PublishedKey of(Count count, long window) {
        return new PublishedKey(
                count.publication().keyOf(window), count.publication().type(), HashNames.clicks(count, window));
    }

    /** The name that a store knows the key by. */
    String name() {
        return Changes.userKey(key);
    }

    /** Sets a row's clicks in this key, or in a key of the same type that will take its place. */
    void put(String target, byte[] row, byte[] clicks, Changes changes) {
        var unused =
                type == Publication.Type.HASH ? changes.put(target, row, clicks) : changes.score(target, row, clicks);
    }

    /** Records the key as created, in a commit that holds only while the key has this size. */
    void claim(long size, Changes changes) {
        changes.expecting(name(), new Changes.Size(type, size)).put(HashNames.PUBLISHED, key, Json.write(this));
    }
}
