package dev.clicksieve.application.limit;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.math.BigDecimal;

/**
 * How much of its budget one key has spent in one window.
 *
 * @param key its one value, or a JSON array of several
 * @param spent an exact decimal
 * @param max that of the key's latest click, or empty text if that had none
 */
@Api
public record BudgetUse(String limit, long window, String key, String spent, String max) implements Serializable {

    /** Keys are stored only as hashes, so a readable copy is kept for people. A window with more keys has none. */
    public static final int MOST_KEYS = 2000;

    private static final int LONGEST_KEY = 300;

    /** The same with its key as the readable copy has it. */
    public BudgetUse withShortKey() {
        return new BudgetUse(limit, window, SafeText.excerpt(key, LONGEST_KEY), spent, max);
    }

    public boolean isOverMax() {
        return !max.isEmpty() && new BigDecimal(spent).compareTo(new BigDecimal(max)) > 0;
    }
}
