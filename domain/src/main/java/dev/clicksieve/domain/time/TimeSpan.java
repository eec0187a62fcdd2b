package dev.clicksieve.domain.time;

import dev.clicksieve.domain.Api;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/**
 * The click times from one epoch second up to another, which is not included. The extreme values of a {@code long}
 * stand for no bound.
 */
@Api
public record TimeSpan(long from, long to) implements Serializable {
    public static final TimeSpan ALL = new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE);
    public static final TimeSpan NONE = new TimeSpan(0, 0);

    /** The shortest span that holds these two times and all between them. */
    public static TimeSpan ofMillis(long earliest, long latest) {
        return new TimeSpan(Math.floorDiv(earliest, 1000), Math.floorDiv(latest, 1000) + 1);
    }

    public static TimeSpan ofSecond(long second) {
        return new TimeSpan(second, second + 1);
    }

    public boolean isEmpty() {
        return from >= to;
    }

    public boolean hasStart() {
        return from != Long.MIN_VALUE;
    }

    public boolean hasEnd() {
        return to != Long.MAX_VALUE;
    }

    public boolean contains(long second) {
        return from <= second && second < to;
    }

    public boolean contains(TimeSpan other) {
        return from <= other.from && other.to <= to;
    }

    public boolean overlaps(TimeSpan other) {
        return !intersection(other).isEmpty();
    }

    public TimeSpan intersection(TimeSpan other) {
        return new TimeSpan(Math.max(from, other.from), Math.min(to, other.to));
    }

    /** The shortest span that holds both. */
    public TimeSpan extendedTo(TimeSpan other) {
        return isEmpty()
                ? other
                : other.isEmpty() ? this : new TimeSpan(Math.min(from, other.from), Math.max(to, other.to));
    }

    /** Moves each bound outwards by a duration, which is rounded up to whole seconds. */
    public TimeSpan widened(Duration before, Duration after) {
        return new TimeSpan(
                hasStart() ? from - before.plusMillis(999).toSeconds() : from,
                hasEnd() ? to + after.plusMillis(999).toSeconds() : to);
    }

    /** Moves each bound that a span has by a function. An empty span stays empty. */
    TimeSpan moved(LongUnaryOperator ofStart, LongUnaryOperator ofEnd) {
        return isEmpty()
                ? this
                : new TimeSpan(hasStart() ? ofStart.applyAsLong(from) : from, hasEnd() ? ofEnd.applyAsLong(to) : to);
    }

    public Optional<String> startIn(ZoneId zone) {
        return hasStart() ? Optional.of(TimeText.ofSecond(from, zone)) : Optional.empty();
    }

    public Optional<String> endIn(ZoneId zone) {
        return hasEnd() ? Optional.of(TimeText.ofSecond(to, zone)) : Optional.empty();
    }

    /** The span as the options of a command, for a message that proposes it. */
    public String asOptions(LongFunction<String> textOfSecond) {
        String start = hasStart() ? "--from " + textOfSecond.apply(from) : "";
        String end = hasEnd() ? " --to " + textOfSecond.apply(to) : "";
        return equals(ALL) ? "all time, without --from and --to" : (start + end).strip();
    }
}
