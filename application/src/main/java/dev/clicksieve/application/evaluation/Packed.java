package dev.clicksieve.application.evaluation;

import java.io.Serializable;

/** A result in the form that is cheapest to send from an executor to the driver. */
public interface Packed<T> extends Serializable {
    T unpack();

    /** An incomplete result was cut short because it had too many cells. It must not be committed. */
    boolean isComplete();

    /** A result that is sent as it is. */
    record AsIs<T>(T unpack, boolean isComplete) implements Packed<T> {}
}
