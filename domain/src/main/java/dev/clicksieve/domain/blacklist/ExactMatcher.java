package dev.clicksieve.domain.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.text.BulkFinder;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Dictionary;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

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

    /** For each block, which of its rows are entries just as they are written. */
    Supplier<IntPredicate> inBulk(Clicks clicks, Column column) {
        BulkFinder finder = new BulkFinder(Lines.CAPACITY);
        return () -> {
            column.lookUp(clicks, entries, finder);
            return row -> finder.idOf(row) != Dictionary.MISSING;
        };
    }
}
