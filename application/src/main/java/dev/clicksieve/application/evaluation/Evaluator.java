package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.expectation.Verifier;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Runs the rules over the lines of one part of a batch. It is made and used on an executor, and every implementation
 * must give what {@link Sieve} gives. Limits need the whole batch in log order, so a pipeline that has any reads each
 * part twice: first for its {@link #limitKeys}, and then with the driver's decisions.
 */
public interface Evaluator {
    /**
     * Returns the clicks that reach the limits, in log order.
     *
     * @param maxCells the evaluator may stop early, with an incomplete result, once it has gathered more than this
     */
    Packed<List<LimitedClick>> limitKeys(Rules rules, long maxCells);

    /**
     * Takes every line through the whole chain.
     *
     * @param decisions is given the offset of each click that reaches the limits, in log order
     * @param fateListener is told what becomes of each line
     * @param verifiers are each given the lines that are in their scope, in log order, for as long as they want more
     */
    Evaluation evaluate(
            Rules rules,
            long maxCells,
            LongFunction<Decision> decisions,
            Optional<Consumer<Fate>> fateListener,
            List<Verifier> verifiers);

    /** Evaluates the lines as if no limit stopped any, and verifies nothing. */
    default Evaluation evaluate(Rules rules, long maxCells, Optional<Consumer<Fate>> fateListener) {
        return evaluate(rules, maxCells, offset -> Decision.PASSED, fateListener, List.of());
    }

    /** The tally of a part, and one report for each of its slices. */
    record Evaluation(Packed<Tally> tally, List<SliceReport> slices) {}

    /**
     * What was read of one slice.
     *
     * @param lines how many lines it had, blank ones included
     * @param rejects the latest rejected lines, numbered within the slice
     */
    record SliceReport(long lines, List<Reject> rejects) implements Serializable {}
}
