package dev.clicksieve.domain.click;

import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import java.io.Serializable;

/** What became of one line. Each record has exactly one fate, besides any number of {@link Observed}. */
public sealed interface Fate extends Serializable {
    Place place();

    /** The fate of a line that could be read. */
    sealed interface OfClick extends Fate {
        Click click();
    }

    /** Passed every stage. */
    record Counted(Place place, Click click) implements OfClick {}

    /** Was not among the {@code only} values of this field. */
    record Skipped(Place place, Click click, String field) implements OfClick {}

    /**
     * Was stopped by a blacklist or a limit.
     *
     * @param entry the list's entry that matched, or what the limit held against the click
     */
    record Blocked(Place place, Click click, String rule, String entry) implements OfClick {}

    /** Would have been stopped by a list that only observes, and went on. */
    record Observed(Place place, Click click, String rule, String entry) implements OfClick {}

    /**
     * Could not be read.
     *
     * @param line as far as it is text; only the beginning of one that is too long
     */
    record Rejected(Place place, String line, Reason reason, String detail) implements Fate {}
}
