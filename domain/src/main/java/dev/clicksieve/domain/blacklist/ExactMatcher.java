package dev.clicksieve.domain.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Dictionary;
import java.util.Optional;

/** Blocks the values that are entries. */
final class ExactMatcher implements Matcher, Entries {
    private final Dictionary entries = new Dictionary();
    private final boolean ignoreCase;

    ExactMatcher(boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
    }

    @Override
    public Optional<String> add(String entry) {
        entries.add(ignoreCase ? Case.fold(entry) : entry);
        return Optional.empty();
    }

    @Override
    public Matcher matcher() {
        return this;
    }

    @Override
    public boolean matches(byte[] text, int from, int to) {
        return ignoreCase ? entryFor(Bytes.string(text, from, to)).isPresent() : entries.contains(text, from, to);
    }

    @Override
    public Optional<String> entryFor(String value) {
        String key = ignoreCase ? Case.fold(value) : value;
        byte[] bytes = key.getBytes(UTF_8);
        return entries.contains(bytes, 0, bytes.length) ? Optional.of(key) : Optional.empty();
    }
}
