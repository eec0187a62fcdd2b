package dev.clicksieve.domain.limit;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.domain.keyed.KeyedState;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one click asks of one limit.
 *
 * @param amount is 1, or for a budget the click's value
 * @param max is null if the click has no limit
 * @param value what {@link #valueOf} gives for the field whose distinct values the limit counts
 */
public record Demand(BigDecimal amount, @Nullable BigDecimal max, long value) {
    /** The click has no value, or the limit does not count distinct ones. */
    public static final long NO_VALUE = KeyedState.FIRST;

    /** The hash of a value in UTF-8. It names a page of the key's state, so it is part of the stored format. */
    public static long valueOf(byte[] text, int from, int to) {
        long hash = Hashing.komihash5_0().hashBytesToLong(text, from, to - from);
        return hash == NO_VALUE ? ~hash : hash;
    }

    /** Whether the click fits beside what has passed already. */
    boolean fitsBeside(BigDecimal used) {
        return max == null || used.add(amount).compareTo(max) <= 0;
    }

    boolean isFree() {
        return amount.signum() == 0;
    }

    /** The maximum in one spelling, so that {@code 5} and {@code 5.00} are the same. */
    public String maxText() {
        return max == null ? "" : max.stripTrailingZeros().toPlainString();
    }
}
