package dev.clicksieve.domain.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Reads times, for one thread. */
@FunctionalInterface
public interface TimeReader {
    long UNREADABLE = Long.MIN_VALUE;

    /** The time in {@code text[from, to)} as epoch milliseconds, or {@link #UNREADABLE}. */
    long read(byte[] text, int from, int to);

    /** Reads every spelling that has only one meaning. The zone is for times without an offset. */
    static TimeReader ofAnySpelling(ZoneId zone) {
        return new TimestampParser(zone);
    }

    /**
     * Reads one pattern: that of a {@link DateTimeFormatter}, or {@code epoch-seconds} or {@code epoch-millis}.
     *
     * @throws IllegalArgumentException if it is not a pattern
     */
    static TimeReader ofPattern(String pattern, ZoneId zone) {
        return switch (pattern) {
            case "epoch-seconds" -> (text, from, to) -> TimestampParser.epoch(text, from, to, 1000);
            case "epoch-millis" -> (text, from, to) -> TimestampParser.epoch(text, from, to, 1);
            default -> new PatternReader(pattern, zone);
        };
    }

    default Optional<Instant> read(String value) {
        byte[] text = value.getBytes(UTF_8);
        long millis = read(text, 0, text.length);
        return millis == UNREADABLE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }
}
