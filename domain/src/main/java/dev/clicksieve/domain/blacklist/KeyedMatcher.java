package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.text.Dictionary;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A list whose entries are found by key, so that some can be taken out again without building it anew. */
abstract class KeyedMatcher implements Matcher, Entries {
    final Dictionary keys = new Dictionary();

    /** How many further entries have a key, as {@code *.a.example} has that of {@code a.example}. Most have none. */
    private final Map<Integer, Integer> repeats = new HashMap<>();

    /** The entry that blocks this value, of those that are left without the removed ones. */
    abstract Optional<String> entryFor(String value, @Nullable KeyedMatcher removed);

    @Override
    public final Optional<String> entryFor(String value) {
        return entryFor(value, null);
    }

    @Override
    public final Matcher matcher() {
        return this;
    }

    /** Returns true if the key is new. */
    final boolean addKey(byte[] key) {
        int known = keys.size();
        int id = keys.add(key, 0, key.length);
        if (id < known) {
            repeats.merge(id, 1, Integer::sum);
        }
        return id == known;
    }

    /** The key's number, or {@link Dictionary#MISSING} if it has no entry or all its entries are removed. */
    final int find(byte[] key, int from, int to, @Nullable KeyedMatcher removed) {
        int id = keys.find(key, from, to);
        boolean isGone = id != Dictionary.MISSING
                && removed != null
                && removed.entriesOf(removed.keys.find(key, from, to)) >= entriesOf(id);
        return isGone ? Dictionary.MISSING : id;
    }

    private int entriesOf(int id) {
        return id == Dictionary.MISSING ? 0 : 1 + repeats.getOrDefault(id, 0);
    }
}
