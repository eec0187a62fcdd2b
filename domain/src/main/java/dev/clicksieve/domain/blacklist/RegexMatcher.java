package dev.clicksieve.domain.blacklist;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Blocks the values in which a pattern is found. Most patterns can only match where some plain text occurs, so one pass
 * over the value for those texts leaves few patterns to be tried.
 *
 * @param alwaysTried the patterns that require no text
 * @param triedWhereFound the other patterns, by the text that they require
 */
record RegexMatcher(
        List<Pattern> patterns, BitSet alwaysTried, AhoCorasickDoubleArrayTrie<List<Integer>> triedWhereFound)
        implements Matcher {
    @Override
    public Optional<String> entryFor(String value) {
        BitSet tried = (BitSet) alwaysTried.clone();
        if (tried.cardinality() < patterns.size()) {
            triedWhereFound.parseText(Case.fold(value), (from, to, found) -> {
                found.forEach(tried::set);
            });
        }
        for (int i = tried.nextSetBit(0); i >= 0; i = tried.nextSetBit(i + 1)) {
            if (patterns.get(i).matcher(value).find()) {
                return Optional.of(patterns.get(i).pattern());
            }
        }
        return Optional.empty();
    }

    static final class Builder implements Entries {
        private final List<Pattern> patterns = new ArrayList<>();
        private final int flags;

        Builder(boolean ignoreCase) {
            flags = ignoreCase ? Pattern.CASE_INSENSITIVE : 0;
        }

        @Override
        public Optional<String> add(String entry) {
            if (entry.isEmpty()) {
                return Optional.of("an empty pattern would block every click");
            }
            if (PatternText.isTooLarge(entry)) {
                return Optional.of(SafeText.quoted(entry) + " is too large: " + PatternText.LIMITS);
            }
            try {
                patterns.add(Pattern.compile(entry, flags));
                return Optional.empty();
            } catch (PatternSyntaxException e) {
                return Optional.of(SafeText.quoted(entry) + " is not an RE2 pattern: " + e.getDescription());
            }
        }

        @Override
        public Matcher matcher() {
            BitSet alwaysTried = new BitSet();
            Map<String, List<Integer>> byText = new TreeMap<>();
            for (int i = 0; i < patterns.size(); i++) {
                List<String> required =
                        PatternText.oneOfWhichIsRequired(patterns.get(i).pattern());
                alwaysTried.set(i, required.isEmpty());
                for (String text : required) {
                    byText.computeIfAbsent(Case.fold(text), unused -> new ArrayList<>())
                            .add(i);
                }
            }
            AhoCorasickDoubleArrayTrie<List<Integer>> trie = new AhoCorasickDoubleArrayTrie<>();
            if (!byText.isEmpty()) {
                trie.build(byText);
            }
            return new RegexMatcher(List.copyOf(patterns), alwaysTried, trie);
        }
    }
}
