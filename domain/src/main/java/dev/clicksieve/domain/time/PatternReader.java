package dev.clicksieve.domain.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;

/** Reads times by a pattern that the user gave. */
final class PatternReader implements TimeReader {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 11, 23, 15, 4, 5, 0, ZoneId.of("UTC"));

    private final DateTimeFormatter formatter;
    private final ZoneId zone;
    private final boolean hasAbbreviation;

    PatternReader(String pattern, ZoneId zone) {
        this.zone = zone;
        this.formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(TimeText.simplify(pattern))
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        String letters = pattern.replaceAll("'[^']*'", "");
        this.hasAbbreviation = letters.contains("z") && !letters.contains("zzzz");
        boolean hasDayOfYear = letters.matches(".*(M.*D|D.*M).*");
        if (hasDayOfYear || read(formatter.format(SAMPLE)).isEmpty()) {
            throw new IllegalArgumentException("it does not fix a time; use yyyy, MM, dd, and HH for the hour");
        }
    }

    @Override
    public Optional<Instant> read(String written) {
        String text = TimeText.simplify(written);
        try {
            return (hasAbbreviation ? ZoneAbbreviations.find(text) : Optional.<MatchResult>empty())
                    .map(abbreviation -> readWith(abbreviation, text))
                    .orElseGet(() -> readWithoutAbbreviation(text))
                    .map(time -> Instant.ofEpochMilli(time.toEpochMilli()));
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    /** The formatter is shown an offset in place of the abbreviation, so that it does not guess the zone. */
    private Optional<Instant> readWith(MatchResult abbreviation, String text) {
        TemporalAccessor parsed = formatter.parse(
                text.substring(0, abbreviation.start()) + "+00:00" + text.substring(abbreviation.end()));
        LocalDateTime local = localTimeOf(parsed);
        return statedOffset(parsed)
                .or(() -> ZoneAbbreviations.offsetOf(abbreviation.group(), zone, local))
                .map(local::toInstant);
    }

    private Optional<Instant> readWithoutAbbreviation(String text) {
        TemporalAccessor parsed = formatter.parse(text);
        ZoneId stated =
                statedOffset(parsed).map(ZoneId.class::cast).orElseGet(() -> parsed.query(TemporalQueries.zone()));
        boolean isGuessed = hasAbbreviation
                && stated != null
                && !(stated.normalized() instanceof ZoneOffset)
                && !text.contains(stated.getId());
        return isGuessed
                ? Optional.empty()
                : Optional.of(localTimeOf(parsed)
                        .atZone(stated == null ? zone : stated)
                        .toInstant());
    }

    /** An offset holds even where a zone's name stands beside it, as in {@code +0800 CST}. */
    private static Optional<ZoneOffset> statedOffset(TemporalAccessor parsed) {
        return parsed.isSupported(ChronoField.OFFSET_SECONDS)
                ? Optional.of(ZoneOffset.ofTotalSeconds(parsed.get(ChronoField.OFFSET_SECONDS)))
                : Optional.empty();
    }

    private static LocalDateTime localTimeOf(TemporalAccessor parsed) {
        boolean hasClock = parsed.isSupported(ChronoField.HOUR_OF_DAY) || parsed.isSupported(ChronoField.HOUR_OF_AMPM);
        return LocalDate.from(parsed).atTime(hasClock ? LocalTime.from(parsed) : LocalTime.MIDNIGHT);
    }
}
