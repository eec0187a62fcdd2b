package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import java.util.List;
import java.util.Map;

/**
 * Gives a recount the lines that runs have read from a source, as far as the source still holds them. It works beside a
 * running job, and changes nothing. One thread of the driver calls it.
 */
@Api
public interface Replay extends AutoCloseable {
    /** The logs of a run's position, in the order in which a new run would read them. It looks at the source afresh. */
    List<HeldLog> logsAt(Map<String, String> position);

    /**
     * Cuts the next lines of one of the latest {@link #logsAt} into slices, and returns the offset after them. It takes
     * at least one line, unless the slices that are there already fill a batch.
     *
     * @param until an offset at which a run's slice has ended
     */
    long cut(String log, long from, long until, Source.Budget budget, List<Slice> slices);

    /**
     * The mark, by its name, that a run would have committed if it had stopped at this offset of a log. Only a replay that {@link Source#replay} has given is asked.
     *
     * @param end what the last {@link #cut} of that log has returned, or the start of one of its lines
     */
    default Map.Entry<String, String> markAt(String log, long end) {
        throw new UnsupportedOperationException("this replay serves only recounts");
    }

    /**
     * Whether the source holds the logs of these marks from their beginning again, after it had lost them. A run then
     * reads them.
     */
    default boolean hasRegained(Map<String, String> marks) {
        return false;
    }

    /** The name that a run's {@link Sequences} give a log. The logs of one sequence are read in turn, as rotated files are. */
    default String sequenceOf(String log) {
        return "";
    }

    /** Whether a log has been edited, so that its lines may not be at the offsets at which runs have read them. */
    default boolean wasEdited(String log) {
        return false;
    }

    /** About how many bytes a difference of one between two offsets stands for. */
    default long bytesPerOffset(String log) {
        return 1;
    }

    /** Whether a line that has no time of its own gets the same time as when a run read it. */
    boolean keepsTimesOfArrival();

    @Override
    void close();

    /**
     * A file, spool or partition that runs have read up to the offset {@code end}.
     *
     * @param id as {@link Slice#log} gives it
     * @param name as the user knows it
     * @param heldFrom the offset from which the source still has every line that was read, or {@link #GONE}
     */
    record HeldLog(String id, String name, long heldFrom, long end) {
        public static final long GONE = Long.MAX_VALUE;
    }
}
