package dev.clicksieve.domain.blacklist;

import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import dev.clicksieve.domain.text.Case;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Blocks the values that hold an entry, in one pass over the value however many entries there are. */
record ContainsMatcher(AhoCorasickDoubleArrayTrie<String> entries) implements Matcher {
    @Override
    public Optional<String> entryFor(String value) {
        return Optional.ofNullable(entries.findFirst(Case.fold(value))).map(hit -> hit.value);
    }

    static final class Builder implements Entries {
        private final Map<String, String> byFolded = new TreeMap<>();

        @Override
        public Optional<String> add(String entry) {
            if (entry.isEmpty()) {
                return Optional.of("an empty entry would block every click");
            }
            byFolded.putIfAbsent(Case.fold(entry), entry);
            return Optional.empty();
        }

        @Override
        public Matcher matcher() {
            if (byFolded.isEmpty()) {
                return value -> Optional.empty();
            }
            AhoCorasickDoubleArrayTrie<String> trie = new AhoCorasickDoubleArrayTrie<>();
            trie.build(byFolded);
            return new ContainsMatcher(trie);
        }
    }
}
