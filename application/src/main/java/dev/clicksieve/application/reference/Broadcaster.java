package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.RowsInForce;
import java.util.Optional;

/**
 * Makes versions of lists and tables available to the executors. It is called on the driver, between batches.
 *
 * @param <H> the handle on a version, such as a broadcast
 */
public interface Broadcaster<H> {
    /** Makes the collections that lists and tables are loaded into. */
    Containers containers();

    H broadcast(Reference content);

    /** Reads a file whole, on the driver. An implementation that joins has its executors read the file instead. */
    default Distributed<H> load(FileVersion version, Notices notices) {
        FileVersion.Content content = version.readWhole(containers(), notices);
        return new Distributed<>(broadcast(content.reference()), content.size(), content.rowsInForce());
    }

    /** Says that no later batch will use this version. */
    default void release(H handle) {}

    /** A version that the executors can use, and how many entries it has. */
    record Distributed<H>(H handle, long size, Optional<RowsInForce> rowsInForce) {}

    /** Hands the content itself to batches that run in the driver's own thread. */
    record Local(Containers containers) implements Broadcaster<Reference> {
        @Override
        public Reference broadcast(Reference content) {
            return content;
        }
    }
}
