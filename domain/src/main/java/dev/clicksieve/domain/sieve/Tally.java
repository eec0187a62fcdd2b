package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.ledger.Ledger;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What some lines add up to. The tallies of any cut of a log merge to the same whole, in any order.
 *
 * @param cells has one total for each measure of the cell's count
 */
public record Tally(Ledger ledger, Breakdown breakdown, Map<Cell, List<Total>> cells) implements Serializable {
    public static Tally of(List<Judgement> judgements) {
        List<Fate> fates =
                judgements.stream().flatMap(line -> line.fates().stream()).toList();
        Map<Cell, List<Total>> cells = new HashMap<>();
        Map<String, Long> unsummed = new HashMap<>();
        judgements.stream().flatMap(line -> line.increments().stream()).forEach(increment -> {
            cells.merge(increment.cell(), increment.totals(), Total::plusEach);
            unsummed.merge(increment.cell().count(), increment.isUnsummed() ? 1L : 0, Long::sum);
        });
        Ledger ledger = new Ledger(
                judgements.size(),
                fates.stream().filter(Fate.Counted.class::isInstance).count(),
                fates.stream().filter(Fate.Skipped.class::isInstance).count(),
                countBy(fates, Fate.Blocked.class, Fate.Blocked::rule),
                countBy(fates, Fate.Rejected.class, line -> line.reason().label()),
                countBy(fates, Fate.Observed.class, Fate.Observed::rule),
                Map.of(),
                unsummed);
        Breakdown breakdown = new Breakdown(
                countBy(fates, Fate.Skipped.class, Fate.Skipped::field),
                countBy(fates, Fate.Blocked.class, Breakdown.RuleMinute::of));
        return new Tally(ledger, breakdown, Collections.unmodifiableMap(cells));
    }

    /** Merges any number of tallies, in time proportional to their cells. */
    public static Tally merge(List<Tally> tallies) {
        Builder sum = new Builder();
        tallies.forEach(sum::add);
        return sum.build();
    }

    /** Merges tallies as they come, so that memory grows with the distinct cells alone. */
    public static final class Builder {
        private final Map<Cell, List<Total>> cells = new HashMap<>();
        private final Breakdown breakdown = new Breakdown(new HashMap<>(), new HashMap<>());
        private Ledger ledger = Ledger.EMPTY;

        public void add(Tally tally) {
            ledger = ledger.plus(tally.ledger);
            tally.breakdown
                    .skipped()
                    .forEach((field, lines) -> breakdown.skipped().merge(field, lines, Long::sum));
            tally.breakdown.blocked().forEach((at, lines) -> breakdown.blocked().merge(at, lines, Long::sum));
            tally.cells.forEach(this::add);
        }

        public void add(Cell cell, List<Total> totals) {
            cells.merge(cell, totals, Total::plusEach);
        }

        /** Nothing may be added afterwards. */
        public Tally build() {
            return new Tally(ledger, breakdown, Collections.unmodifiableMap(cells));
        }
    }

    private static <T, K> Map<K, Long> countBy(List<Fate> fates, Class<T> kind, Function<T, K> name) {
        return fates.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .collect(Collectors.groupingBy(name, Collectors.counting()));
    }
}
