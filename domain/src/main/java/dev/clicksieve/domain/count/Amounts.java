package dev.clicksieve.domain.count;

import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.text.Bytes;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the values that a count adds up, as exact decimals. */
final class Amounts {
    private static final int LONGEST = 64;
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int LARGEST_EXPONENT = 99;

    private Amounts() {}

    /** Returns zero for a missing value, and null for a value that is not a number. */
    static @Nullable BigDecimal of(Column column, int row) {
        return column.isMissing(row) ? BigDecimal.ZERO : parse(column.text(), column.start(row), column.end(row));
    }

    /** Takes a sign, a decimal point, and an exponent small enough that no sum can grow without bounds. */
    static @Nullable BigDecimal parse(byte[] text, int from, int to) {
        int start = text[from] == '-' || text[from] == '+' ? from + 1 : from;
        long unscaled = 0;
        int digits = 0;
        int point = -1;
        int at = start;
        for (; at < to && (isDigit(text[at]) || (text[at] == '.' && point < 0)); at++) {
            if (text[at] == '.') {
                point = at;
            } else {
                unscaled = unscaled * 10 + text[at] - '0';
                digits++;
            }
        }
        if (digits == 0 || to - from > LONGEST || (at < to && !isExponent(text, at, to))) {
            return null;
        }
        if (at < to || digits > DIGITS_OF_A_LONG) {
            return new BigDecimal(Bytes.string(text, from, to));
        }
        return BigDecimal.valueOf(text[from] == '-' ? -unscaled : unscaled, point < 0 ? 0 : to - point - 1);
    }

    private static boolean isExponent(byte[] text, int from, int to) {
        int start = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
        int exponent = 0;
        for (int at = start; at < to && exponent <= LARGEST_EXPONENT; at++) {
            exponent = isDigit(text[at]) ? exponent * 10 + text[at] - '0' : Integer.MAX_VALUE;
        }
        return (text[from] | 0x20) == 'e' && start < to && exponent <= LARGEST_EXPONENT;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
