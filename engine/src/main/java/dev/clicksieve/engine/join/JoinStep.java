package dev.clicksieve.engine.join;

import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import java.util.List;

/**
 * One join among the stages of a page. It holds the rows that seek a partner. When those come again, it gives them the fate
 * that their pairings call for.
 */
public final class JoinStep {
    /** The rows that the join would have blocked, if it only observes. */
    public final FlagVector observed;

    /** The rows of the last page that have reached the join for the first time, and that pass its {@code to}. */
    Selection partners;

    /** Those that pass its {@code only}, and are now held. */
    Selection seekers;

    private final Join join;
    private final int index;
    private final int fateIfBlocked;
    private final Page page;
    private final List<FlagVector> only;
    private final List<FlagVector> to;

    public JoinStep(Plan plan, int index, Page page, Operators operators) {
        Plan.JoinStage stage = plan.joins().get(index);
        this.join = stage.join();
        this.index = index;
        this.fateIfBlocked = Fates.blockedBy(plan.lists().size() + index);
        this.page = page;
        this.only = operators.flags(stage.only());
        this.to = operators.flags(stage.to());
        this.observed = new FlagVector(page);
        this.partners = page.everyRow().before(0);
        this.seekers = partners;
    }

    /** Returns the rows that go on. */
    public Selection run(Selection reached) {
        boolean isDecided = page.joinsPassed() > index;
        Selection fresh = isDecided ? reached.before(0) : reached;
        partners = FlagVector.holding(to, fresh);
        seekers = FlagVector.holding(only, fresh);
        seekers.forEach(row -> page.fates[row] = Fates.WAITING);
        observed.setTo(reached.before(0));
        if (isDecided) {
            reached.forEach(this::apply);
        }
        return reached.withFate(Fates.PASSED, Fates.PASSED);
    }

    private void apply(int row) {
        Pairing.Kind kind = page.released.get(row).pairings().get(index).kind();
        if (kind == Pairing.Kind.TOO_LATE) {
            page.reject(row, join.tooLate(), null);
        } else if (kind == Pairing.Kind.UNMATCHED && join.unmatched() == Join.Unmatched.BLOCKED) {
            page.fates[row] = fateIfBlocked;
        } else if (kind == Pairing.Kind.UNMATCHED) {
            observed.flags[row] = 1;
        }
    }
}
