package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.io.Serializable;
import java.util.Optional;

/**
 * Consecutive whole lines of one layout, which travel to an executor. A slice may be read several times. It gives the
 * same lines each time, or throws an {@link Outage}.
 */
@Api
public interface Slice extends Serializable {
    /** The file, address or partition that the lines come from, as the user knows it. */
    String origin();

    /** Where the slice starts in its origin. */
    long offset();

    Layout layout();

    /** Gives every byte to the sink, including any title and header. The end of the slice also ends its last line. */
    void copyTo(LineSink sink);

    /**
     * The name of the mark that this slice advances in the source's position. Lines are numbered under that name, from
     * offset 0. It is empty where line numbers would mean nothing.
     */
    Optional<String> mark();

    /**
     * The name under which a {@link Replay} can give these lines again, or empty text if none can. It is the name of
     * the log's mark, to which a colon and an id without colons may be added.
     */
    default String log() {
        return mark().orElse("");
    }

    /**
     * What the ids of the lines are made from. It differs between logs, and stays the same whenever this log is read again,
     * even after the store has lost its mark.
     */
    default String identity() {
        return log().isEmpty() ? origin() : log();
    }

    /** The name of the source among a pipeline's several, or empty text for the pipeline's first or only one. */
    default String input() {
        return "";
    }

    /** About where the slice ends in its origin. It lies past the start of the last line. */
    default long end() {
        return offset() + bytes();
    }

    /** Whether the slice holds its own bytes, which then lie in the driver's heap. */
    default boolean isCarried() {
        return false;
    }

    /** The approximate size of the slice. */
    long bytes();

    /** A slice that is another one but for what it overrides. */
    interface Forwarding extends Slice {
        Slice slice();

        @Override
        default String origin() {
            return slice().origin();
        }

        @Override
        default long offset() {
            return slice().offset();
        }

        @Override
        default Layout layout() {
            return slice().layout();
        }

        @Override
        default void copyTo(LineSink sink) {
            slice().copyTo(sink);
        }

        @Override
        default Optional<String> mark() {
            return slice().mark();
        }

        @Override
        default String log() {
            return slice().log();
        }

        @Override
        default String identity() {
            return slice().identity();
        }

        @Override
        default String input() {
            return slice().input();
        }

        @Override
        default long end() {
            return slice().end();
        }

        @Override
        default boolean isCarried() {
            return slice().isCarried();
        }

        @Override
        default long bytes() {
            return slice().bytes();
        }
    }
}
