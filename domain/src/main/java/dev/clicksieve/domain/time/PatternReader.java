package dev.clicksieve.domain.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;

/** Reads times by a pattern that the user gave. */
final class PatternReader implements TimeReader {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 11, 23, 15, 4, 5, 0, ZoneId.of("UTC"));

    private final DateTimeFormatter formatter;
    private final ZoneId zone;

    PatternReader(String pattern, ZoneId zone) {
        this.zone = zone;
        this.formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        boolean hasDayOfYear = pattern.replaceAll("'[^']*'", "").matches(".*(M.*D|D.*M).*");
        if (hasDayOfYear || read(formatter.format(SAMPLE)).isEmpty()) {
            throw new IllegalArgumentException("it does not fix a time; use yyyy, MM, dd, and HH for the hour");
        }
    }

    @Override
    public Optional<Instant> read(String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            boolean hasClock =
                    parsed.isSupported(ChronoField.HOUR_OF_DAY) || parsed.isSupported(ChronoField.HOUR_OF_AMPM);
            LocalTime clock = hasClock ? LocalTime.from(parsed) : LocalTime.MIDNIGHT;
            ZoneId stated = parsed.query(TemporalQueries.zone());
            ZonedDateTime time = ZonedDateTime.of(LocalDate.from(parsed), clock, stated == null ? zone : stated);
            return Optional.of(Instant.ofEpochMilli(time.toInstant().toEpochMilli()));
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
