package dev.clicksieve.application.commit;

import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectation;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run's right to write. Counts, ledger, limits and position change in one transaction, which holds only if nobody
 * else has committed since {@link #sync}. A method that returns false has found that somebody has, and has written
 * nothing. Call {@link #sync} before each batch: whatever went wrong, it finds out where things stand. One thread calls
 * at a time, except that any thread may call {@link #ledger}, {@link #evidenceOf} and {@link #writeHeartbeat}.
 */
public interface Committer extends AutoCloseable {
    /**
     * Returns true if the store is not where this run left it, so that the source must resume from the stored position.
     *
     * @throws Refusal if a newer run has taken over
     */
    boolean sync();

    /** Whether nobody else has committed since this run last did. */
    boolean isLatest();

    /** Whether no newer run has taken the pipeline over. */
    boolean isOwner();

    Output.Commit lastBatch();

    /** The whole ledger, as of the last commit. */
    Ledger ledger();

    /** The evidence about an expectation, as of the last commit. */
    Evidence evidenceOf(Expectation expectation);

    /** The source's marks. */
    Map<String, String> position();

    Optional<String> mark(String name);

    /** How many lines have been read under each of these marks. */
    Map<String, Long> linesRead(List<String> marks);

    /** It covers every limit of the pipeline. */
    Sharding sharding();

    /** The state of these shards, by the limit's name, as of the last commit. */
    LimitSnapshot limitSnapshot(Map<String, TouchedShards> touched);

    /** The lines that wait for a join, as of the last commit. The caller may change them for its batch. */
    WaitingLines waitingLines();

    /** The name that the next batch will have if it is committed. */
    Output.Commit nextBatch();

    boolean commit(BatchCommit batch);

    /**
     * Commits what is due without any lines: marks, warnings, old windows and, once the run has caught up, old limits.
     */
    boolean commitHousekeeping(Map<String, String> marks, boolean hasCaughtUp);

    /** Makes room in a full store, by forgetting what the limits no longer needed at the last commit. */
    boolean freeRoom();

    /** Continues the batch numbers after this one, so that output which the store has lost is not overwritten. */
    void continueOutputAfter(long number);

    /** Logs a warning, and has it stored with the next commit, so that {@code status} shows it for a week. */
    void warn(String sentence);

    /** Does the same, but replaces the earlier warning about this subject, and logs only its first wording. */
    void warn(String subject, String sentence);

    /** Has the next commit mark the counts as partial around some lines that will not be counted. */
    void noteGap(Gap gap);

    /** Marks every count as partial at these click times, in a commit of its own. */
    void markPartial(TimeSpans times);

    /**
     * Lets these versions stand for the last ones wherever they have the same rows in force, and warns of the counted
     * clicks for which they do not. It makes a commit of its own for each that is new.
     */
    void follow(List<DatedVersion> versions);

    /** The click times of the lines that have been committed of one log. */
    TimeSpans clickTimesOf(String log);

    /** The record of this run's commits. It is opened by the first call, which comes after the first {@link #sync}. */
    Witness witness();

    @Override
    void close();

    /** Stores a heartbeat, unless another run has taken over. */
    void writeHeartbeat(Heartbeat heartbeat);

    /**
     * Some lines that will not be counted.
     *
     * @param wasRead is true if the store has lost their commits, and false if the source deleted them before they were
     *     read
     * @param marks the position at their end, in the logs that lack them; empty if that is not known
     */
    record Gap(boolean wasRead, Map<String, String> marks) {}
}
