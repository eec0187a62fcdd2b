package dev.clicksieve.engine.read;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.TextVector;
import java.io.Serializable;
import java.util.Optional;
import java.util.Set;

/** Consecutive lines of one log, which are read a page at a time. */
public interface Feed extends Serializable {
    /** Where the fields are wanted, and what happens to each page. */
    interface Target {
        Page page();

        /** The fields to cut out. One that the lines lack is empty. */
        Set<String> fields();

        TextVector vectorOf(String field);

        /** Whether {@link Page#ownFields} is wanted. */
        boolean showsLines();

        /** Once this is false, the rest of the lines need not be parsed. */
        boolean hasRoom();

        void takePage();
    }

    /** Returns how many lines there were, blank ones included. */
    long readInto(Target target);

    /** It is empty for lines that have been read before. */
    default Optional<Slice> slice() {
        return Optional.empty();
    }

    /** It is empty for clicks that have been enriched before. */
    default Optional<HeldLine.Log> log() {
        return slice().map(slice -> new HeldLine.Log(slice.input(), slice.origin(), slice.identity(), slice.layout()));
    }

    /** Whether a join has held the lines. */
    default boolean isReleased() {
        return false;
    }
}
