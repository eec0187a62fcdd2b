package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.Fate;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BooleanSupplier;

/**
 * Where the lines themselves go. Executors stage them out of readers' sight, and the driver publishes them once their
 * commit is in the store. A reader sees each committed line once, and nothing of any other attempt.
 */
@Api
public interface Output extends Serializable {
    /** Is called on an executor. Retried or speculative tasks may stage the same part several times, even at once. */
    Stage stage(Commit commit, int part);

    /** Is called on the driver before the commit. It keeps what these receipts name, and discards other attempts. */
    void seal(Commit commit, List<String> receipts);

    /**
     * Is called on the driver after {@link #seal}. It keeps the marks that the commit moves, for {@link
     * #publishedAfter}.
     */
    default void recordMarks(Commit commit, List<String> receipts, Map<String, String> marks) {}

    /**
     * Changes nothing. Throws a {@link Refusal} if {@link #recover} would, and otherwise returns a sentence if the
     * output does not end with this commit although the store does.
     */
    default Optional<String> verify(Commit last) {
        return Optional.empty();
    }

    /**
     * The commits after {@code last} that are published, by number, with their marks where those were recorded. The run
     * lets {@link #recover} withdraw them only if the source still holds their lines.
     */
    default SortedMap<Long, Optional<Map<String, String>>> publishedAfter(Commit last) {
        return Collections.emptySortedMap();
    }

    /** How a message names the commits that {@link #publishedAfter} gives without their marks. */
    default String nameOfUnmarked() {
        return "the output";
    }

    /** Withdraws some of the commits that {@link #publishedAfter} has named, while others stay. */
    default void withdraw(Set<Long> numbers) {}

    /** Withdraws the lines of some origins from one such commit, whose other lines stay. Does no harm if repeated. */
    default void withdraw(long number, Set<String> origins) {}

    /** Is called on the driver after the commit. Calling it again does no harm. */
    void publish(Commit commit);

    /**
     * Is called on the driver between batches, and once more when the run stops. An output may hold the lines of
     * commits back after {@link #publish}, to gather them into larger files. It shows them to readers here: those that
     * are due, or at a stop all.
     *
     * @param isOwner to be asked, from any thread, before anything is shown; false means that a newer run has taken over
     */
    default void roll(Commit last, boolean isStopping, BooleanSupplier isOwner) {}

    /**
     * Is called on the driver, at the start and after any failure. It publishes {@code last} if that was cut short,
     * discards everything else that is staged, and withdraws what was published after {@code last}, which the store has
     * lost. Throws a {@link Refusal} if it finds the output of another history.
     *
     * @param stillLast to be asked after looking and before deleting; false means that a newer run has taken over
     */
    void recover(Commit last, BooleanSupplier stillLast);

    /**
     * Names a commit that carried lines.
     *
     * @param history random, and the same from a pipeline's first start until it is reset
     * @param number counts up from 1; 0 means that there has been none
     * @param id random, as numbers repeat after a store has lost data
     */
    record Commit(String history, long number, String id) implements Serializable {}

    /** One attempt at writing the output of one part. */
    interface Stage extends AutoCloseable {
        /** Says which log the next lines are of, by its {@link Slice#identity}. */
        default void startLog(String identity) {}

        /** Is given each counted, blocked and rejected line. */
        void write(Fate fate);

        /** Makes what was written durable, and names it for {@link #seal}. */
        String finish();

        @Override
        void close();
    }
}
