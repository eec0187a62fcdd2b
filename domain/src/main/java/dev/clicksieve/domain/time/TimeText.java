package dev.clicksieve.domain.time;

import java.util.regex.Pattern;

/** The rules that hold for the text of a time, whether or not it is read by a pattern. */
final class TimeText {
    /** A leap second ends a day in UTC, which in any zone is the end of a quarter of an hour. */
    private static final Pattern LEAP_SECOND = Pattern.compile("(?<=\\d:(14|29|44|59):)60(?!\\d)");

    private TimeText() {}

    /** Makes no-break spaces plain, as browsers put one before AM and PM, and takes a leap second for the second before it, so that it stays in its own day. */
    static String simplify(String text) {
        String spaced = text.replace('\u202F', ' ').replace('\u00A0', ' ');
        return spaced.contains(":60") ? LEAP_SECOND.matcher(spaced).replaceFirst("59") : spaced;
    }
}
