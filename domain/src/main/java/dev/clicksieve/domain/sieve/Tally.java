package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.ledger.Ledger;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * What some lines add up to. Tallies of any cut of a log merge to the same whole, in any order.
 *
 * @param counts by count, then by the start of each window
 * @param isIncomplete whether reading stopped early because the cells were too many; such a tally must not be committed
 */
public record Tally(Ledger ledger, Map<String, Map<Long, Cells>> counts, boolean isIncomplete) implements Serializable {
    public static Tally empty() {
        return new Tally(Ledger.EMPTY, new HashMap<>(), false);
    }

    /** Uses both tallies up, as their cells move into the result. */
    public Tally merge(Tally other) {
        other.counts.forEach((count, windows) -> {
            Map<Long, Cells> mine = counts.computeIfAbsent(count, unused -> new HashMap<>());
            windows.forEach((start, cells) -> mine.merge(start, cells, Cells::absorb));
        });
        return new Tally(ledger.plus(other.ledger), counts, isIncomplete || other.isIncomplete);
    }

    /** The size of the commit that each count makes, in cells. */
    public Map<String, Long> weights() {
        Map<String, Long> weights = new HashMap<>();
        counts.forEach((count, windows) -> weights.put(
                count, windows.values().stream().mapToLong(Cells::weight).sum()));
        return weights;
    }
}
