package dev.clicksieve.domain.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Reads a time from text, to the millisecond. */
@FunctionalInterface
public interface TimeReader {
    /** Returns the time, or nothing if the text is not a time that this reader knows. */
    Optional<Instant> read(String text);

    /** Reads every spelling that has only one meaning. The zone applies to times that state no offset. */
    static TimeReader ofAnySpelling(ZoneId zone) {
        ZoneId normalized = zone.normalized();
        return text -> TimestampParser.parse(TimeText.simplify(text), normalized);
    }

    /**
     * Reads one pattern: that of a {@link DateTimeFormatter}, or {@code epoch-seconds} or {@code epoch-millis}.
     *
     * @throws IllegalArgumentException if it is not a pattern
     */
    static TimeReader ofPattern(String pattern, ZoneId zone) {
        return switch (pattern) {
            case "epoch-seconds" -> text -> TimestampParser.epoch(text, 1000);
            case "epoch-millis" -> text -> TimestampParser.epoch(text, 1);
            default -> new PatternReader(pattern, zone);
        };
    }
}
