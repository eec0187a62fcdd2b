package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;

/** A tally in the form that is cheapest to send from an executor to the driver. */
public interface Packed extends Serializable {
    Tally unpack();

    /** An incomplete tally was cut short because it had too many cells. It must not be committed. */
    boolean isComplete();

    /** A tally that is sent as it is. */
    record AsIs(Tally unpack, boolean isComplete) implements Packed {}
}
