package dev.clicksieve.application.recount;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.recount.RecountScope;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The hidden state of the one recount that a pipeline may have at a time. Readers and runs see nothing of it until
 * {@link #swap}. One thread calls at a time, except that any thread may call {@link #writeHeartbeat} and
 * {@link #close}.
 */
public interface RecountState extends AutoCloseable {
    /** The mark of the hidden position that holds the {@link Target#commit} that the recount has reached. */
    String REACHED = "recount:reached";

    /** The store that the recount commits to, as a run would. */
    Store.Provider hiddenStore();

    /**
     * Tells other processes that the recount is alive. Call it twice a second.
     *
     * @throws Refusal if the recount has been cleared away
     * @throws StoreFull if the store has no room left
     */
    void writeHeartbeat();

    /** Reads how far the runs have come. */
    Target target();

    /** Whether nothing has been committed since this target. */
    boolean isLatest(Target target);

    /** Makes a running job wait before its next commit, until {@link #resumeRun} or for at most this long. */
    void pauseRun(Duration longest);

    void resumeRun();

    /**
     * Where the logs stood when bans were next lifted by hand, if that was before the target. A log that is not named
     * had been read to its end.
     */
    Optional<Map<String, Long>> offsetsAtNextLift(Target target);

    /** The rounds that are on record, from this number on. Those that the recount reorders are one. */
    Iterator<Round.Numbered> roundsFrom(long number);

    /** From now on, the rounds with clicks that the recount needs are one. The swap records that for later recounts. */
    void reorder();

    /** What the budgets of the recount keep to in these windows, as far as the runs have come. */
    Precedents precedentsOf(Map<String, TouchedShards> touched);

    /** The names of the limits for which {@link #precedentsOf} has given blocks to keep. */
    Set<String> limitsWithKeptBlocks();

    /** The earliest time of a line that waits for a join in the hidden state, in epoch milliseconds. */
    long earliestWaiting();

    /** Lifts those bans in the hidden state too. */
    void repeatNextLift();

    /**
     * Compares the stored rows with the hidden ones. It starts with the latest windows, which a running job is the most
     * likely to change.
     *
     * @param betweenPages is called often while it works
     */
    Restatement compare(Runnable betweenPages);

    /** The totals that a swap would change, of the {@link RecountScope#adjustedLimits}. */
    List<BudgetUse> changedTotals();

    /**
     * Puts the hidden windows in place of the stored ones, and stores the record, in one commit. It returns false,
     * having changed nothing, unless both states are at the target.
     */
    boolean swap(Target target, boolean replacesLimits, RecountRecord record);

    /** Deletes the hidden state. */
    @Override
    void close();

    /**
     * How far the runs have come.
     *
     * @param commit the id of their last commit, or empty text if they committed while this was being read
     * @param lifts how often bans have been lifted by hand
     * @param nextRound no round with a lower number has lines beyond the position
     */
    record Target(String commit, Map<String, String> position, long lifts, long nextRound, Ledger ledger) {}
}
