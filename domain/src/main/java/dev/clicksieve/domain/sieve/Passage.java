package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.io.Serializable;

/** A run of whole lines of one layout. */
public interface Passage extends Serializable {
    /** The file, address or partition, as the user knows it. */
    String origin();

    /** Where in the origin it starts. */
    long offset();

    Layout layout();

    /** Gives every byte to the sink, a title and header included. The end of the passage is also a line end. */
    void copyTo(LineSink sink);
}
