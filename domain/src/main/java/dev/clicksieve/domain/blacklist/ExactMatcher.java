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
import org.jspecify.annotations.Nullable;

/** Blocks the values that are entries. */
final class ExactMatcher extends KeyedMatcher {
    private final boolean ignoreCase;

    ExactMatcher(boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
    }

    @Override
    public Optional<String> add(String entry) {
        addKey((ignoreCase ? Case.fold(entry) : entry).getBytes(UTF_8));
        return Optional.empty();
    }

    @Override
    public boolean matches(byte[] text, int from, int to) {
        return ignoreCase ? entryFor(Bytes.string(text, from, to)).isPresent() : keys.contains(text, from, to);
    }

    @Override
    Optional<String> entryFor(String value, @Nullable KeyedMatcher removed) {
        String key = ignoreCase ? Case.fold(value) : value;
        byte[] bytes = key.getBytes(UTF_8);
        return find(bytes, 0, bytes.length, removed) != Dictionary.MISSING ? Optional.of(key) : Optional.empty();
    }

    /** For each block, which of its rows are entries just as they are written. */
    Supplier<IntPredicate> inBulk(Clicks clicks, Column column) {
        BulkFinder finder = new BulkFinder(Lines.CAPACITY);
        return () -> {
            column.lookUp(clicks, keys, finder);
            return row -> finder.idOf(row) != Dictionary.MISSING;
        };
    }
}
