package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Something that must hold for at least one line, or a rule cannot be working. For example, a table's key must match now and then. An expectation changes no count, and only gives a notice.
 */
public interface Expectation {
    /** An expectation that has failed for fewer lines than this is not reported. */
    int FEWEST_FAILURES = 6;

    /** What one line says about an expectation. */
    enum Outcome {
        MET,
        FAILED,
        NOT_APPLICABLE;

        static Outcome of(boolean isMet) {
            return isMet ? MET : FAILED;
        }
    }

    /** Evidence is stored under this text, so it differs after any change of the rule that makes old evidence void. */
    String id();

    /** Every field that {@link #test} and {@link #sample} read. */
    List<String> fields();

    /** The line's text is made only if it is asked for. */
    Outcome test(Fields line, Supplier<String> text);

    /** What the notice shows of a line that has failed. */
    String sample(Fields line, Supplier<String> text);

    /** Says what is wrong. The function gives a few keys of a list or table by its reference key, if any are known. */
    String notice(Evidence evidence, Function<String, List<String>> keysOf);

    default boolean isBroken(Evidence evidence) {
        return evidence.met() == 0 && evidence.failed() >= FEWEST_FAILURES;
    }

    /** Whether a reader that has gathered this evidence can stop testing lines. */
    default boolean isConclusive(Evidence evidence) {
        return evidence.met() > 0;
    }

    /** Whether later batches are to be tested too. A broken expectation stays open, so that its notice ends once it is met. */
    default boolean isOpen(Evidence evidence) {
        return !isConclusive(evidence) || isBroken(evidence);
    }
}
