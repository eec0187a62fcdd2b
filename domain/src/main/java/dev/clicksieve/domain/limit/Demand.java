package dev.clicksieve.domain.limit;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one click asks of one limit.
 *
 * @param amount is 1, or for a budget the click's value
 * @param max is null if the click has no limit
 */
public record Demand(BigDecimal amount, @Nullable BigDecimal max) {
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
