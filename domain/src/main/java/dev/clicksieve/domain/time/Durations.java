package dev.clicksieve.domain.time;

import dev.clicksieve.domain.text.Case;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lengths of time as people write them: {@code 500ms}, {@code 30s}, {@code 1h30m}, {@code 7d}. */
public final class Durations {
    private static final Pattern PART =
            Pattern.compile("\\G\\s*(\\d{1,6})\\s*(ms|s|m|h|d|w)", Pattern.CASE_INSENSITIVE);
    private static final List<String> UNITS = List.of("w", "d", "h", "m", "s", "ms");
    private static final long[] MILLIS = {604_800_000, 86_400_000, 3_600_000, 60_000, 1000, 1};
    private static final int DAYS = 1;
    private static final String EVER = "ever";
    private static final Pattern MONTHS =
            Pattern.compile("\\s*([1-9]\\d{0,2})\\s*(mo|y)\\s*", Pattern.CASE_INSENSITIVE);

    private Durations() {}

    /** Returns nothing unless the text is a duration longer than zero. */
    public static Optional<Duration> parse(String text) {
        var part = PART.matcher(text.strip());
        long millis = 0;
        int end = 0;
        while (part.find()) {
            millis += Long.parseLong(part.group(1)) * MILLIS[UNITS.indexOf(Case.fold(part.group(2)))];
            end = part.end();
        }
        return millis > 0 && end == text.strip().length() ? Optional.of(Duration.ofMillis(millis)) : Optional.empty();
    }

    /** Reads the length of a window, which may also be in calendar months or years, such as {@code 1mo} or {@code 1y}. */
    public static Optional<Duration> parseWindow(String text) {
        var months = MONTHS.matcher(text);
        return months.matches()
                ? Optional.of(Windows.MONTH.multipliedBy(
                        Long.parseLong(months.group(1)) * (months.group(2).equalsIgnoreCase("y") ? 12 : 1)))
                : parse(text);
    }

    /** Reads the length of a limit's windows, which may also be {@code ever}. */
    public static Optional<Duration> parsePer(String text) {
        return text.strip().equalsIgnoreCase(EVER) ? Optional.of(Windows.EVER) : parseWindow(text);
    }

    /** Writes a duration exactly, and always in the same way. */
    public static String format(Duration span) {
        if (span.equals(Windows.EVER)) {
            return EVER;
        } else if (!span.isZero() && span.toMillis() % Windows.MONTH.toMillis() == 0) {
            return span.dividedBy(Windows.MONTH) + "mo";
        }
        StringBuilder text = new StringBuilder();
        long left = span.toMillis();
        for (int unit = DAYS; unit < MILLIS.length; unit++) {
            if (left >= MILLIS[unit]) {
                text.append(left / MILLIS[unit]).append(UNITS.get(unit));
                left %= MILLIS[unit];
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    /** Writes an age in its two largest units, and no finer than seconds. */
    public static String roughly(Duration span) {
        long millis = Math.max(0, span.toMillis());
        int unit = DAYS;
        while (MILLIS[unit + 1] > 1000 && millis < MILLIS[unit]) {
            unit++;
        }
        return format(Duration.ofMillis(millis - millis % MILLIS[unit + 1]));
    }
}
