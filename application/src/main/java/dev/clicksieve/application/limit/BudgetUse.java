package dev.clicksieve.application.limit;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of its budget one key has spent in one window.
 *
 * @param key its one value, or a JSON array of several
 * @param spent an exact decimal
 * @param max that of the key's latest click, or empty text if that had none
 * @param offset of that click's own clocks, such as {@code +05:30}, if the budget's zone is a field; otherwise empty text
 */
@Api
public record BudgetUse(String limit, long window, String key, String spent, String max, String offset)
        implements Serializable {

    /** Keys are stored only as hashes, so a readable copy is kept for people. A window with more keys lists only its fullest. */
    public static final int MOST_KEYS = 2000;

    /** How many of the fullest keys each window lists. */
    public static final int FULLEST = 50;

    private static final int LONGEST_KEY = 300;

    /** A use without an offset of its own. */
    public BudgetUse(String limit, long window, String key, String spent, String max) {
        this(limit, window, key, spent, max, "");
    }

    /** The same with its key as the readable copy has it. */
    public BudgetUse withShortKey() {
        return new BudgetUse(limit, window, SafeText.excerpt(key, LONGEST_KEY), spent, max, offset);
    }

    /** Whether {@link #withShortKey} has cut the key. */
    public boolean hasCutKey() {
        return key.length() >= LONGEST_KEY && key.endsWith("…");
    }

    public boolean isOverMax() {
        return !max.isEmpty() && new BigDecimal(spent).compareTo(new BigDecimal(max)) > 0;
    }

    /** How full a budget is, to rank it by. One without a maximum is below any other. */
    public static double shareOf(BigDecimal spent, @Nullable BigDecimal max) {
        if (max == null) {
            return -1;
        }
        return max.signum() > 0 ? spent.doubleValue() / max.doubleValue() : 1;
    }

    /** So many of these, the fullest first. */
    public static List<BudgetUse> fullestOf(Collection<BudgetUse> uses, int most) {
        record Ranked(double share, BudgetUse use) {}
        return uses.stream()
                .map(use -> new Ranked(
                        shareOf(new BigDecimal(use.spent), use.max.isEmpty() ? null : new BigDecimal(use.max)), use))
                .sorted(Comparator.comparingDouble(Ranked::share).reversed().thenComparing(ranked -> ranked.use.key))
                .limit(most)
                .map(Ranked::use)
                .toList();
    }
}
