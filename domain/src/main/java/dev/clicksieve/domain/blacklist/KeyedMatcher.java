package dev.clicksieve.domain.blacklist;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A list whose entries are found by key, so that some can be removed without building the list again. */
abstract class KeyedMatcher implements Matcher, Entries {
    final Set<String> keys;

    /** How many further entries have the same key, as {@code *.a.example} has that of {@code a.example}. */
    private final Map<String, Integer> repeats = new HashMap<>();

    KeyedMatcher(Set<String> keys) {
        this.keys = keys;
    }

    /** Returns the entry that blocks this value, among the entries whose keys pass the test. */
    abstract Optional<String> entryFor(String value, Predicate<String> isListed);

    @Override
    public final Optional<String> entryFor(String value) {
        return entryFor(value, keys::contains);
    }

    @Override
    public final Matcher matcher() {
        return this;
    }

    /** Returns this list without some entries, all of which it must have. */
    final Matcher without(KeyedMatcher removed) {
        return value -> entryFor(value, key -> entriesWith(key) > removed.entriesWith(key));
    }

    final void addKey(String key) {
        if (!keys.add(key)) {
            repeats.merge(key, 1, Integer::sum);
        }
    }

    private int entriesWith(String key) {
        return keys.contains(key) ? 1 + repeats.getOrDefault(key, 0) : 0;
    }
}
