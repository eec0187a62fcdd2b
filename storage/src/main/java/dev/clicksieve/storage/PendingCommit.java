package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A commit that is being put together.
 *
 * @param store gives only values that belong to the head that the commit follows
 * @param newFields how many fields the changes add, for the large hashes whose writers know that
 */
record PendingCommit(Head head, Store store, Changes changes, Map<String, Long> newFields) {
    /** How many windows of one count or limit, or bans of one limit, a commit deletes at most. */
    static final int MOST_DELETIONS = 1000;

    static PendingCommit after(Head head, Store store) {
        return new PendingCommit(head, new ConsistentReads(store, head), head.guard(), new HashMap<>());
    }

    /** Puts a value in place of one that has been read, unless they are equal. An absent value has no bytes. */
    void replace(String hash, byte[] field, byte[] before, byte[] after) {
        if (!Arrays.equals(before, after)) {
            changes.put(hash, field, after);
            newFields.merge(hash, before.length == 0 ? 1L : 0L, Long::sum);
        }
    }

    void removeExisting(String hash, byte[] field) {
        changes.remove(hash, field);
        newFields.merge(hash, -1L, Long::sum);
    }

    /** Applies the changes with the next head. Returns false, having changed nothing, if the head has moved. */
    boolean apply(Pipeline pipeline, Head next) {
        if (head.format() == Head.FORMAT) {
            new Inventory(pipeline, store).record(changes, newFields);
        }
        return store.apply(next.writeTo(changes));
    }
}
