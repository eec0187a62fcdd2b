package dev.clicksieve.application.recount;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a user should know of a recount beside its rows, in sentences. */
record Cautions(RecountScope scope) {
    /** @param totals those that the recount changes, of the limits that are for ever */
    Stream<String> onTotals(List<BudgetUse> totals) {
        return totals.stream()
                .filter(BudgetUse::isOverMax)
                .collect(Collectors.groupingBy(BudgetUse::limit, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(ofLimit -> "With these rows, limit " + ofLimit.getKey() + " is over its max for "
                        + SafeText.some(ofLimit.getValue().stream()
                                .map(use -> SafeText.quoted(use.key()) + " (" + use.spent() + " of " + use.max() + ")")
                                .sorted()
                                .toList())
                        + ". Only a recount of all time blocks clicks to make it fit.");
    }

    /** Names the limits that keep their blocks although the user has not asked for that. */
    Stream<String> onKeptBlocks(Set<String> limits) {
        return scope.pipeline().limits().stream()
                .filter(limit -> limits.contains(limit.name()) && scope.refill() != Refill.NEVER)
                .map(limit -> "What limit " + limit.name() + " had blocked stays blocked" + reasonToKeep(limit));
    }

    /** The store does not know which zone a click had, so it cannot tell whether such a change has moved any. */
    Stream<String> onChanged(List<Table> tables) {
        boolean isAtRisk = !scope.range().equals(TimeSpan.ALL) || scope.refill() == Refill.NEVER;
        return tables.stream()
                .filter(table -> isAtRisk && scope.tablesOfZones().contains(table))
                .map(table -> "Table " + table.name()
                        + " gives zones. If a key with clicks has another zone now, recount all its days with --refill:"
                        + " else the days beside the range lose or repeat clicks, and blocked ones may pass.");
    }

    private String reasonToKeep(Limit limit) {
        return limit.isForEver() && !scope.isWhole()
                ? ". Only a recount of all time with --refill judges that afresh."
                : " where an earlier recount has left it so. Add --refill to judge that afresh.";
    }
}
