package dev.clicksieve.domain.expectation;

import java.util.Optional;

/**
 * Something that must hold for every line, so that one failure is worth a warning. Each batch is tested whole and on
 * its own, and no evidence is stored. {@link #test} finds a good line not applicable.
 */
public interface StrictExpectation extends Expectation {
    /** The field whose value can fail. It is the first of the {@link #fields}. */
    String field();

    /** What the value of {@link #field} shows in each line that fails {@link #test}, if the value alone can tell. */
    default Optional<Symptom> symptom() {
        return Optional.empty();
    }

    /** It must hold for the time of each click that fails {@link #test}, and clears the others in a few instructions. */
    default boolean mayFailAt(long millis) {
        return true;
    }

    @Override
    default boolean isBroken(Evidence evidence) {
        return evidence.failed() > 0;
    }

    @Override
    default boolean isConclusive(Evidence evidence) {
        return evidence.failed() >= Verifier.LINES_SAMPLED;
    }

    @Override
    default Evidence after(Evidence before, Evidence batch) {
        return Evidence.NONE;
    }

    @Override
    default boolean isInDoubt(Evidence evidence) {
        return true;
    }
}
