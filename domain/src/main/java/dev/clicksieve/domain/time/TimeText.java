package dev.clicksieve.domain.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;

/** How a time is shown, and the rules that hold for its text whether or not it is read by a pattern. */
public final class TimeText {
    /** A leap second ends a day in UTC, which in any zone is the end of a quarter of an hour. */
    private static final Pattern LEAP_SECOND = Pattern.compile("(?<=\\d:(14|29|44|59):)60(?!\\d)");

    private TimeText() {}

    /** Writes a time in ISO 8601, with the offset that the zone has then. */
    public static String of(Instant time, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }

    public static String ofSecond(long second, ZoneId zone) {
        return of(Instant.ofEpochSecond(second), zone);
    }

    /** Writes what the zone's clocks show, without their offset. */
    public static String local(long second, ZoneId zone) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                Instant.ofEpochSecond(second).atZone(zone));
    }

    /**
     * Makes no-break spaces plain, as browsers put one before AM and PM, and takes a leap second for the second before
     * it, so that it stays in its own day.
     */
    static String simplify(String text) {
        String spaced = text.replace('\u202F', ' ').replace('\u00A0', ' ');
        return spaced.contains(":60") ? LEAP_SECOND.matcher(spaced).replaceFirst("59") : spaced;
    }
}
