package dev.clicksieve.domain.count;

import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts clicks by some fields. Start with {@link #of}.
 *
 * @param window zero for all time
 * @param keep how long after its end a window is kept, on the clock; zero for ever
 * @param sum the field to add up, or empty
 * @param distinct the field whose distinct values to estimate, or empty
 */
public record Count(String name, List<String> by, Duration window, Duration keep, String sum, String distinct)
        implements Serializable {
    /** The one window of a count that has none. */
    public static final long ALL_TIME = Long.MIN_VALUE;

    public static Count of(String name, String... by) {
        return new Count(name, List.of(by), Duration.ZERO, Duration.ZERO, "", "");
    }

    public Count per(Duration length) {
        return new Count(name, by, length, keep, sum, distinct);
    }

    public Count keeping(Duration span) {
        return new Count(name, by, window, span, sum, distinct);
    }

    public Count summing(String field) {
        return new Count(name, by, window, keep, field, distinct);
    }

    public Count withDistinct(String field) {
        return new Count(name, by, window, keep, sum, field);
    }

    public boolean isWindowed() {
        return !window.isZero();
    }

    /** The start of the oldest window that is still kept. */
    public long oldestKept(ZoneId zone, Instant now) {
        return keep.isZero()
                ? Long.MIN_VALUE
                : new Windows(window, zone).startOf(now.minus(keep).getEpochSecond());
    }

    public boolean hasSum() {
        return !sum.isEmpty();
    }

    public boolean hasDistinct() {
        return !distinct.isEmpty();
    }

    /** Every field that it reads. */
    public List<String> fields() {
        return Stream.concat(by.stream(), Stream.of(sum, distinct).filter(field -> !field.isEmpty()))
                .toList();
    }
}
