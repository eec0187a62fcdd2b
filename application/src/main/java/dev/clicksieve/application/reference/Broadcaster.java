package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.domain.reference.Reference;
import java.util.stream.Stream;

/**
 * Where an engine keeps versions of lists and tables for its tasks. Called on the driver, between batches.
 *
 * @param <H> the engine's handle on a version, such as a broadcast
 */
public interface Broadcaster<H> {
    /** For an engine in the driver's own thread. */
    Broadcaster<Reference> IN_MEMORY = content -> content;

    H keep(Reference content);

    /** Reads a file whole, on the driver. An engine that joins has its executors read it instead. */
    default Distributed<H> load(FileVersion version, Notices notices) {
        FileVersion.Content content;
        try (Stream<ReferenceFile.Entry> entries = version.entries()) {
            content = version.build(entries.iterator(), notices);
        }
        return new Distributed<>(keep(content.reference()), content.size());
    }

    /** Whether lists and tables are searched for each value and not loaded, which suits a single line. */
    default boolean searches() {
        return false;
    }

    /** No later batch will use this version. */
    default void release(H handle) {}

    /** A version in the depot, and how many entries it has. */
    record Distributed<H>(H handle, long size) {}
}
