package dev.clicksieve.engine.part;

import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.engine.count.PartTally;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Runs the stages from the limits' decisions on: it gives the last rows their fates, and adds the page to the tally. */
final class Conclusion {
    final PartTally tally;

    private final Page page;
    private final List<Limit> limits;
    private final int rulesBefore;
    private final Map<String, FlagVector> observed;
    private final Verdicts verdicts;

    /** The rows of a page that the batch takes, which are its first, and those of them that were counted and blocked. */
    record Taken(int rows, Selection counted, Selection blocked) {}

    /** @param observed the rows that each list or join has observed, by its name */
    Conclusion(Plan plan, Page page, PartTally tally, Map<String, FlagVector> observed, Verdicts verdicts) {
        this.page = page;
        this.limits = plan.pipeline().limits();
        this.rulesBefore = plan.lists().size() + plan.joins().size();
        this.tally = tally;
        this.observed = observed;
        this.verdicts = verdicts;
    }

    Taken add(Screened screened, int slice, int firstRow) {
        int rows = Math.max(0, Math.min(page.size(), verdicts.endOf(slice) - firstRow));
        verdicts.decisions().ifPresent(decisions -> apply(decisions, firstRow, rows));
        observed.forEach((list, flags) -> tally.addObserved(
                list, flags.holding(page.everyRow().before(rows)).where(row -> page.fates[row] != Fates.WAITING)));
        Selection passed = screened.passed().before(rows);
        Taken taken = new Taken(
                rows,
                verdicts.decisions().isEmpty() ? passed : passed.withFate(Fates.PASSED, Fates.PASSED),
                screened.timed()
                        .before(rows)
                        .withFate(Fates.blockedBy(0), Fates.blockedBy(rulesBefore + limits.size())));
        tally.add(rows, taken.counted, taken.blocked);
        return taken;
    }

    private void apply(LimitDecisions decisions, int firstRow, int rows) {
        for (int row = decisions.nextStopped(firstRow);
                row >= 0 && row < firstRow + rows;
                row = decisions.nextStopped(row + 1)) {
            Decision decision = decisions.at(row);
            if (decision.kind() == Decision.Kind.TOO_LATE) {
                page.reject(row - firstRow, limits.get(decision.limit()).tooLate(), null);
            } else {
                page.fates[row - firstRow] = Fates.blockedBy(rulesBefore + decision.limit());
            }
        }
        for (int i = 0; i < limits.size(); i++) {
            if (limits.get(i).observes()) {
                BitSet own = decisions.observedBy(i, firstRow, firstRow + rows);
                tally.addObserved(limits.get(i).name(), page.everyRow().where(own::get));
            }
        }
    }
}
