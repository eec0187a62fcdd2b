package dev.clicksieve.domain.count;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.ledger.Flaw;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Shown;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads one field of each click as an exact decimal, and rejects the clicks in which it is not one. */
public final class Amounts implements Stage {
    private static final int LONGEST = 64;
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int LARGEST_EXPONENT = 99;

    private final Clicks clicks;
    private final String field;
    private final Column column;
    private final BigDecimal[] amounts = new BigDecimal[Lines.CAPACITY];

    public Amounts(Clicks clicks, String field) {
        this.clicks = clicks;
        this.field = field;
        this.column = clicks.column(field);
    }

    @Override
    public void run() {
        clicks.reject(row -> {
            BigDecimal amount =
                    column.isMissing(row) ? BigDecimal.ZERO : parse(column.text(), column.start(row), column.end(row));
            if (amount == null) {
                return new Flaw(
                        Reason.BAD_NUMBER,
                        field + " " + Shown.quoted(column.string(row)) + " is not a number like 1234.50");
            }
            amounts[row] = amount;
            return null;
        });
    }

    BigDecimal of(int row) {
        return amounts[row];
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
