package dev.clicksieve.domain.time;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/**
 * Where a click's time comes from.
 *
 * @param field empty for the line's time of arrival, or {@link #READ}
 * @param pattern empty for any spelling that has only one meaning
 * @param zone aligns windows
 * @param writtenIn applies to times without an offset
 */
public record Timing(String field, String pattern, ZoneId zone, ZoneId writtenIn) implements Serializable {
    /** For a log that is written in the zone that its windows follow. */
    public Timing(String field, String pattern, ZoneId zone) {
        this(field, pattern, zone, zone);
    }

    /** Stands in place of a field for the time at which the line was read. */
    public static final String READ = "_read";

    private static final Duration FURTHEST_AHEAD = Duration.ofDays(1);

    /** Year 1: anything earlier is a mistake, and might not fit a calendar. */
    private static final long EARLIEST = -62_135_596_800_000L;

    /** Whether the time is written in the line itself. */
    public boolean isInLine() {
        return !field.isEmpty() && !field.equals(READ);
    }

    public TimeReader reader() {
        return pattern.isEmpty() ? TimeReader.ofAnySpelling(writtenIn) : TimeReader.ofPattern(pattern, writtenIn);
    }

    /** Gives each click its time, and rejects those that have none or lie more than a day ahead. */
    public Stage stage(Clicks clicks, Instant now) {
        long latest = now.plus(FURTHEST_AHEAD).toEpochMilli();
        if (!isInLine()) {
            Rejection ahead =
                    new Rejection(Reason.FUTURE_TIME, "its time of arrival is more than a day ahead of the clock");
            return () -> clicks.reject(row -> clicks.time(row) <= latest ? null : ahead);
        }
        Column column = clicks.column(field);
        TimeReader reader = reader();
        return () -> clicks.reject(row -> {
            long millis = reader.read(column.text(), column.start(row), column.end(row));
            clicks.setTime(row, millis);
            return millis >= EARLIEST && millis <= latest ? null : rejection(column.string(row), millis > latest);
        });
    }

    private Rejection rejection(String value, boolean ahead) {
        String subject = field + " " + SafeText.quoted(value);
        if (ahead) {
            return new Rejection(Reason.FUTURE_TIME, subject + " is more than a day ahead of the clock");
        }
        String cause = pattern.isEmpty()
                ? " is not a time with one clear meaning; set time.pattern"
                : " does not fit " + pattern;
        return new Rejection(Reason.BAD_TIME, subject + cause);
    }
}
