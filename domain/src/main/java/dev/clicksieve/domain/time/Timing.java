package dev.clicksieve.domain.time;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import java.io.Serializable;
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

    /** Whether the time is written in the line itself. */
    public boolean isInLine() {
        return !field.isEmpty() && !field.equals(READ);
    }

    public TimeReader reader() {
        return pattern.isEmpty() ? TimeReader.ofAnySpelling(writtenIn) : TimeReader.ofPattern(pattern, writtenIn);
    }

    public Stage stage(Clicks clicks, Instant now) {
        TimeRule rule = new TimeRule(this, now);
        Column column = isInLine() ? clicks.column(field) : null;
        return () -> clicks.reject(row -> (column == null
                        ? rule.check(Instant.ofEpochMilli(clicks.time(row)))
                        : rule.read(column.string(row)))
                .peek(time -> clicks.setTime(row, time.toEpochMilli()))
                .swap()
                .getOrNull());
    }
}
