package dev.clicksieve.application.port;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.time.Instant;

/**
 * A list or table file that may change under a run. Under the join strategies executors read it too. Its
 * {@code toString} is its name for the user, and the message of an {@link IOException} is a short cause, such as "no
 * such file".
 */
public interface ReferenceFile extends Serializable {
    /** Cheap: it is called several times a second. */
    Stamp stamp() throws IOException;

    /** Whether some program is known to be writing the file now. Called only after the stamp has changed. */
    default boolean isBeingWritten() {
        return false;
    }

    /** The content, uncompressed. */
    InputStream open() throws IOException;

    /**
     * Tells versions of a file apart.
     *
     * @param identity differs after any edit, rename or change of a link, even one that keeps the size
     */
    record Stamp(String identity, Instant modified, long bytes) implements Serializable {}
}
