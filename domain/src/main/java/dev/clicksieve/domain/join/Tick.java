package dev.clicksieve.domain.join;

import java.io.Serializable;

/**
 * What one batch knows of the clock and the logs. That decides which waiting lines settle, so it is recorded for recounts.
 * A line settles once its time plus its join's wait is before {@link #passedAt}, and its {@link #waitsFrom} plus that
 * wait is before {@link #passedSinceReading}. All times are in epoch milliseconds.
 *
 * @param drains whether the run ends with its logs, so that no line of them is still to be shipped
 */
public record Tick(long now, boolean drains, Logs logs) implements Serializable {
    public enum Logs {
        /** A source is down, and may hold any line. */
        DOWN,
        BEHIND,
        CAUGHT_UP
    }

    /** The time of the next line of logs that have none. */
    public static final long NO_NEXT_LINE = Long.MAX_VALUE;

    /** The time that has passed both on the clock and in the logs, just before a line of this time. */
    public long passedAt(long nextLineMillis) {
        return logs == Logs.DOWN || (nextLineMillis == NO_NEXT_LINE && logs == Logs.BEHIND)
                ? Long.MIN_VALUE
                : Math.min(nextLineMillis, now + 1);
    }

    public long passedSinceReading() {
        return drains ? Long.MAX_VALUE : now + 1;
    }

    /** When the wait of a line begins that this batch reads. */
    public long waitsFrom(long lineMillis) {
        return drains ? lineMillis : Math.max(lineMillis, now);
    }

    public Tick with(Logs other) {
        return new Tick(now, drains, other);
    }
}
