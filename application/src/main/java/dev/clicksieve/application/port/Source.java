package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A log that can be read again from any committed position. It lives on the driver, and is called by one thread at a
 * time: {@link #resume}, then {@link #plan} and {@link #committed} in turn, with any calls of {@link #planAhead} between
 * them. After a dropped batch, or any exception, {@code resume} comes again, possibly with an older position than before.
 *
 * <p>A position is a set of named marks that only the source understands. It is committed with the counts. Marks that
 * a source does not know belong to another kind of source, and are left alone.
 */
@Api
public interface Source extends AutoCloseable {
    /** Returns nothing if this source may continue any stored counts. */
    default Optional<SourceIdentity> identity() {
        return Optional.empty();
    }

    /** Whether it ends with the lines that it holds. A line then waits for its partner only as long as its own time asks. */
    default boolean drains() {
        return false;
    }

    /** Makes the next plan start at this position. An empty one means the beginning. */
    void resume(Map<String, String> position);

    /**
     * Plans the lines that follow the previous plan. It is called often, so it must not wait for data, and must be
     * cheap when there is none.
     */
    Plan plan(Budget budget);

    /**
     * Plans the lines that follow the previous plan before that is committed, so that they can be read meanwhile. {@link
     * #committed} then comes only after the later plan, and is about both. A source that returns nothing is asked for a
     * plan after the commit.
     */
    default Optional<Plan> planAhead(Budget budget) {
        return Optional.empty();
    }

    /**
     * Takes some lines of the last plan back, so that the next plan starts with them, and returns the marks that the last plan
     * has without them. It is called before the commit, and only for logs that the plan's {@link Sequences} name.
     *
     * @param offsets by {@link Slice#log}: where a slice or a line starts, from which on the log's lines are given back
     */
    default Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        throw new UnsupportedOperationException("this source names no sequences");
    }

    /**
     * The position after all lines that the source holds now, as if reading had begun there. It is called before
     * {@link #resume}.
     */
    default Map<String, String> positionOfEnd() {
        throw new Refusal("only files and Kafka can start now");
    }

    /** How the source is doing after this plan. A source that consists of several gives one status for each. */
    default List<SourceStatus> statuses(Plan last) {
        return List.of(new SourceStatus("", last.backlogBytes(), last.trouble().orElse(""), null));
    }

    /**
     * Says that the last plan has been committed. The store may still lose that commit, so keep its lines for as long
     * as that is cheap.
     */
    default void committed() {}

    /** Says that the batch of the last plan has failed. {@link #resume} comes next. */
    default void failed(Throwable cause) {}

    /**
     * What the source is leaving out or waiting for as of the last plan. Each is one sentence that names the file or
     * partition and says what to do. {@code status} shows them for as long as they are returned.
     */
    default List<String> notices() {
        return List.of();
    }

    /**
     * Returns a sentence for each event since the last call, such as a skipped gap. {@code status} shows each for a
     * week.
     */
    default List<String> takeWarnings() {
        return List.of();
    }

    /** Whether the source has gone past a gap since the last call. The counts around it are then marked as partial. */
    default boolean takeSkippedGap() {
        return false;
    }

    /**
     * The {@link Slice#mark}s of the logs in which the source has found, since the last call, a line to be other than
     * it gave it, such as a last line that has gone on. Their windows are marked as partial with the commit of the last
     * plan.
     */
    default List<String> takeMisreadLogs() {
        return List.of();
    }

    /**
     * Says which of these ranges the source would not give again in full, each with a sentence that names what is gone.
     * It is called right after {@link #resume}, when the store has lost the commits that read them. Published output is
     * withdrawn only for the others, so a source that ever deletes lines must override this.
     *
     * @param ranges in the order of their commits; a range of another source's mark cannot be given again
     */
    default Map<Range, String> missing(List<Range> ranges) {
        return Map.of();
    }

    /** The origin of a range's slices, so that its lines can be told from those of other ranges in the same commit. */
    default Optional<String> originOf(Range range) {
        return Optional.empty();
    }

    /**
     * Opens this source's logs once more, beside it; the caller closes the result. Lines that the store has lost are
     * read through it if a table has changed since. Without it, they get today's tables, and their windows are partial.
     */
    default Optional<Replay> replay() {
        return Optional.empty();
    }

    @Override
    void close();

    /** How one commit moved one mark. {@code from} is empty for a new mark. */
    record Range(String mark, String from, String to) {}

    /**
     * How much to plan.
     *
     * @param bytes about how many in all; at least one line is planned if there is one
     * @param sliceBytes about how large a slice should be at most, so that tasks share the work evenly
     * @param shares is present if the logs are merged by click time, and then has the bytes to read of some sequences
     */
    record Budget(long bytes, long sliceBytes, Optional<Map<String, Long>> shares) {
        /** Enough of a sequence to find the time of its next line, in most logs. */
        public static final long LEAST_SHARE = 4096;

        /** Makes the budget of a batch in which the order of the logs does not matter. */
        public Budget(long bytes, long sliceBytes) {
            this(bytes, sliceBytes, Optional.empty());
        }

        public boolean merges() {
            return shares.isPresent();
        }

        public Budget withBytes(long other) {
            return new Budget(other, sliceBytes, shares);
        }

        /** How much to read of each sequence, given how much it has. Without a merge, that is in proportion. */
        public Map<String, Long> sharesOf(Map<String, Long> backlogs) {
            long waiting = backlogs.values().stream().mapToLong(Long::longValue).sum();
            Map<String, Long> all = new HashMap<>();
            long room = Math.max(bytes, CarriedSlice.MOST_BATCH_BYTES);
            for (Map.Entry<String, Long> sequence : new TreeMap<>(backlogs).entrySet()) {
                long share = backlogs.size() == 1
                        ? bytes
                        : !merges()
                                ? (long) Math.ceil((double) bytes * sequence.getValue() / Math.max(1, waiting))
                                : waiting <= bytes
                                        ? sequence.getValue() + (bytes - waiting) / backlogs.size()
                                        : room < LEAST_SHARE ? 0 : Math.max(LEAST_SHARE, bytes / backlogs.size());
                all.put(sequence.getKey(), shares.orElse(Map.of()).getOrDefault(sequence.getKey(), share));
                room -= shares.orElse(Map.of()).containsKey(sequence.getKey()) ? 0 : share;
            }
            return all;
        }
    }

    /**
     * The next stretch of the log.
     *
     * @param slices in log order; may be empty even though marks change
     * @param marks only those that change; an empty value removes the mark
     * @param backlogBytes about how much waits behind this plan
     * @param ended whether a source that was opened to be drained has nothing behind this plan; false for others
     * @param trouble why lines are not arriving, such as a sender that cannot be reached or a full spool
     */
    record Plan(
            List<Slice> slices,
            Map<String, String> marks,
            long backlogBytes,
            boolean ended,
            Optional<String> trouble,
            Sequences sequences) {

        /** The backlog of a source that cannot say yet whether it has lines. */
        public static final long UNKNOWN_BACKLOG = 1;

        /** Makes a plan whose slices are all taken whole. */
        public Plan(
                List<Slice> slices,
                Map<String, String> marks,
                long backlogBytes,
                boolean ended,
                Optional<String> trouble) {
            this(slices, marks, backlogBytes, ended, trouble, Sequences.NONE);
        }

        /** Brings a position to where these marks of a plan leave it. */
        public static void move(Map<String, String> position, Map<String, String> marks) {
            marks.forEach((mark, value) -> position.compute(mark, (unused, old) -> value.isEmpty() ? null : value));
        }

        /** About how many bytes the slices have. */
        public long bytes() {
            return slices.stream().mapToLong(Slice::bytes).sum();
        }

        /** Whether the source is known to hold no lines behind this plan. */
        public boolean hasCaughtUp() {
            return backlogBytes == 0 && trouble.isEmpty();
        }
    }
}
