package dev.clicksieve.application.limit;

import java.io.Serializable;
import java.math.BigDecimal;

/**
 * What one key has used on one day of a limit that is for ever.
 *
 * @param day its start in epoch seconds
 * @param key its one value, or a JSON array of several
 * @param max that of the last of these clicks, or empty text if that had none
 */
public record DayUse(String limit, long day, String key, BigDecimal amount, String max) implements Serializable {
    public DayUse plus(DayUse later) {
        return new DayUse(limit, day, key, amount.add(later.amount), later.max);
    }
}
