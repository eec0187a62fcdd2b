package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.sieve.Judgement;
import java.util.List;
import java.util.function.Supplier;

/** Gathers the {@link Evidence} about one expectation from the lines of one part of a batch, in one thread. */
public final class Verifier {
    private static final int LINES_SAMPLED = 100;

    private final Expectation expectation;
    private final Stage stage;
    private Evidence evidence = Evidence.NONE;

    /** Which lines are tested. No table is asked about a line that stops before the pipeline needs that table. */
    public enum Stage {
        PARSED,
        /** The lines that have passed the pipeline's {@code only}. */
        SELECTED,
        COUNTED;

        public boolean isReachedBy(Judgement line) {
            return switch (this) {
                case PARSED -> line.isParsed();
                case SELECTED -> line.isParsed() && !(line.fate() instanceof Fate.Skipped);
                case COUNTED -> line.fate() instanceof Fate.Counted;
            };
        }
    }

    Verifier(Expectation expectation, Stage stage) {
        this.expectation = expectation;
        this.stage = stage;
    }

    public Expectation expectation() {
        return expectation;
    }

    public Stage stage() {
        return stage;
    }

    public Evidence evidence() {
        return evidence;
    }

    public boolean wantsMore() {
        return !expectation.isConclusive(evidence);
    }

    /** Tests one line that has reached the stage. */
    public void add(Fields line, Supplier<String> text) {
        Expectation.Outcome outcome = wantsMore() ? expectation.test(line, text) : Expectation.Outcome.NOT_APPLICABLE;
        if (outcome == Expectation.Outcome.MET) {
            evidence = new Evidence(evidence.met() + 1, evidence.failed(), evidence.samples());
        } else if (outcome == Expectation.Outcome.FAILED) {
            evidence = evidence.failed() < LINES_SAMPLED
                    ? evidence.plus(new Evidence(0, 1, List.of(expectation.sample(line, text))))
                    : new Evidence(evidence.met(), evidence.failed() + 1, evidence.samples());
        }
    }
}
