package dev.clicksieve.domain.time;

import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Case;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads epoch times, ISO 8601, and what databases, spreadsheets and web servers write: the year first, or the month by
 * name. A bare number is an epoch time only if it has as many digits as those of our era do, so that a spreadsheet's day
 * number or {@code 20240131} is never taken for a moment in 1970.
 */
final class TimestampParser implements TimeReader {
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final int NONE = Integer.MIN_VALUE;

    private final ZoneId zone;
    private byte[] text = new byte[0];
    private int at;
    private int end;

    TimestampParser(ZoneId zone) {
        this.zone = zone.normalized();
    }

    @Override
    public long read(byte[] bytes, int from, int to) {
        if (to - from == 13) {
            // Epoch milliseconds, as two words that overlap by three digits.
            long high = Bytes.digits(Bytes.word(bytes, from));
            long low = Bytes.digits(Bytes.word(bytes, to - Long.BYTES));
            if ((high | low) >= 0) {
                return high / 1000 * 100_000_000 + low;
            }
        }
        return anySpelling(bytes, from, to);
    }

    private long anySpelling(byte[] bytes, int from, int to) {
        int digitsEnd = from;
        long number = 0;
        for (; digitsEnd < to && isDigit(bytes[digitsEnd]); digitsEnd++) {
            number = number * 10 + bytes[digitsEnd] - '0';
        }
        int digits = digitsEnd - from;

        return switch (digits) {
            case 9, 10 -> epoch(bytes, from, to, 1000);
            case 12 -> bytes[from] < '3' ? UNREADABLE : epoch(bytes, from, to, 1); // Not 202401311504.
            case 13 -> epoch(bytes, from, to, 1);
            case 16 -> digitsEnd == to ? number / 1000 : UNREADABLE;
            case 19 -> digitsEnd == to && number > 0 ? number / 1_000_000 : UNREADABLE;
            case 1, 2, 4, 8 -> calendar(bytes, from, to, digits);
            default -> UNREADABLE;
        };
    }

    /** A number of units, perhaps with a fraction. */
    static long epoch(byte[] bytes, int from, int to, int millisPerUnit) {
        int point = Bytes.find(bytes, from, to, '.');
        if (point == from || point - from > 15) {
            return UNREADABLE;
        }
        long millis = 0;
        int weight = millisPerUnit;
        for (int i = from; i < to; i++) {
            if (i != point && !isDigit(bytes[i])) {
                return UNREADABLE;
            } else if (i < point) {
                millis = millis * 10 + (long) (bytes[i] - '0') * millisPerUnit;
            } else if (i > point) {
                weight /= 10;
                millis += (long) (bytes[i] - '0') * weight;
            }
        }
        return millis;
    }

    private long calendar(byte[] bytes, int from, int to, int leadingDigits) {
        text = bytes;
        at = from;
        end = to;
        boolean compact = leadingDigits == 8;
        LocalDate date = compact ? date(number(4, 4), number(2, 2), number(2, 2)) : separatedDate(leadingDigits);
        if (date == null || (compact && at == end)) {
            return UNREADABLE;
        }
        int clock = at == end ? 0 : takeAny("Tt :") ? clock(compact) : NONE;
        if (clock == NONE) {
            return UNREADABLE;
        }
        long local = date.toEpochDay() * 86_400_000 + clock;
        if (at == end) {
            return zone instanceof ZoneOffset fixed
                    ? local - fixed.getTotalSeconds() * 1000L
                    : date.atTime(LocalTime.ofNanoOfDay(clock * 1_000_000L))
                            .atZone(zone)
                            .toInstant()
                            .toEpochMilli();
        }
        int offset = offsetMinutes();
        return offset == NONE || at < end ? UNREADABLE : local - offset * 60_000L;
    }

    private @Nullable LocalDate separatedDate(int leadingDigits) {
        int first = number(1, 4);
        if (!takeAny("-/. ")) {
            return null;
        }
        int month = leadingDigits == 4 ? number(1, 2) : monthByName();
        if (!takeAny("-/. ")) {
            return null;
        }
        return leadingDigits == 4 ? date(first, month, number(1, 2)) : date(number(4, 4), month, first);
    }

    private static @Nullable LocalDate date(int year, int month, int day) {
        boolean exists = year > 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return exists ? LocalDate.of(year, month, day) : null;
    }

    private int monthByName() {
        int start = at;
        at = Math.min(end, at + 3);
        return MONTHS.indexOf(Case.fold(Bytes.string(text, start, at))) + 1;
    }

    /** Milliseconds since midnight. */
    private int clock(boolean compact) {
        int hour = number(1, 2);
        int minute = compact || takeAny(":") ? number(2, 2) : NONE;
        int second = (compact && at < end && isDigit(text[at])) || takeAny(":") ? number(2, 2) : 0;
        int millis = 0;
        if (takeAny(".,")) {
            for (int weight = 100; at < end && isDigit(text[at]); weight /= 10) {
                millis += (text[at++] - '0') * weight;
            }
        }
        at = Bytes.trimStart(text, at, end);
        boolean afternoon = takeWord("pm");
        if (afternoon || takeWord("am")) {
            hour = hour < 1 || hour > 12 ? NONE : hour % 12 + (afternoon ? 12 : 0);
            at = Bytes.trimStart(text, at, end);
        }
        boolean exists = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
        return exists ? ((hour * 60 + minute) * 60 + second) * 1000 + millis : NONE;
    }

    private int offsetMinutes() {
        boolean named = takeWord("z") || takeWord("utc") || takeWord("gmt");
        if (at == end || (text[at] != '+' && text[at] != '-')) {
            return named ? 0 : NONE;
        }
        int sign = text[at++] == '-' ? -1 : 1;
        int hours = number(1, 2);
        int minutes = takeAny(":") || (at < end && isDigit(text[at])) ? number(2, 2) : 0;
        if (at < end && text[at] == '[' && text[end - 1] == ']') {
            at = end; // A zone's name adds nothing to the offset before it.
        }
        return hours >= 0 && hours <= 18 && minutes >= 0 && minutes < 60 ? sign * (hours * 60 + minutes) : NONE;
    }

    private int number(int fewestDigits, int mostDigits) {
        int start = at;
        int value = 0;
        while (at < end && at - start < mostDigits && isDigit(text[at])) {
            value = value * 10 + text[at++] - '0';
        }
        return at - start < fewestDigits ? NONE : value;
    }

    private boolean takeAny(String characters) {
        boolean found = at < end && characters.indexOf(text[at]) >= 0;
        at += found ? 1 : 0;
        return found;
    }

    private boolean takeWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (at + i >= end || (text[at + i] | 0x20) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
