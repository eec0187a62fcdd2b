package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * Commits batches that the user's own job has cut and named, each exactly once. It can neither make a batch smaller nor
 * read it again, so a commit has no cap on its cells, and the commits that a store loses stay lost.
 *
 * @param <H> the handle on a version of a list or table, such as a broadcast
 */
public final class BatchSink<H> implements AutoCloseable {
    /** The series of a DStream and of a streaming query start with these, and are new whenever the checkpoint is. */
    public static final String DSTREAM = "stream:";

    public static final String QUERY = "query:";

    private static final String INTERRUPTED = "the batch was interrupted";
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Run<H> run;
    private final Committer committer;
    private final Set<String> seriesSeen = new HashSet<>();
    private final RetryPolicy retries;
    private final InstantSource clock;

    /**
     * Takes the pipeline over from any other run or sink.
     *
     * @param takesLines is false for a sink of clicks that have been enriched already, which needs no list or table
     */
    public BatchSink(Job job, Broadcaster<H> broadcaster, boolean takesLines) {
        Function<RunStore, CurrentReferences<H>> load = state ->
                takesLines ? CurrentReferences.forRun(job, state, broadcaster) : CurrentReferences.none(job, state);
        List<Pipeline> inputs = takesLines ? job.pipeline().perInput() : List.of();
        this.run = new Run<>(job, inputs, load, state -> state.takeOver(Optional.empty()));
        this.committer = run.committer();
        this.clock = job.clock();
        this.retries = new RetryPolicy(job.notices(), job.steadyClock());
    }

    /**
     * Commits a batch unless it has been committed already, and waits out any outage. Once this has thrown, it throws
     * for every later batch too, because committing one would make the batch that failed look done.
     *
     * @param series names a sequence of batches, whose numbers only grow
     * @param isDone is given the last number that was committed in the series, and says whether this batch has been
     * @param executor is given the lists and tables for each attempt
     */
    public synchronized void apply(
            String series,
            long number,
            LongPredicate isDone,
            BiFunction<BatchTask, Map<String, H>, BatchExecutor> executor) {
        while (retries.failure().isEmpty()) {
            try {
                if (Thread.currentThread().isInterrupted()) {
                    throw new Refusal(INTERRUPTED);
                } else if (!retries.isWaiting() && (isCommitted(series, isDone) || commit(series, number, executor))) {
                    retries.succeeded();
                    return;
                }
            } catch (Exception e) {
                // Spark throws checked exceptions without declaring them.
                retries.failed(
                        Failures.causeToShow(e) instanceof InterruptedException ? new Refusal(INTERRUPTED, e) : e);
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw retries.failure().orElseThrow();
    }

    /**
     * Tells the store how the sink is doing. While a stream feeds the sink, call it twice a second, from any thread.
     */
    public void heartbeat(boolean hasStopped) {
        var unused = run.heartbeat(hasStopped ? Heartbeat.Phase.STOPPED : Heartbeat.Phase.RUNNING, retries, "");
    }

    @Override
    public void close() {
        try (run) {
            heartbeat(true);
        }
    }

    public static boolean isStream(String series) {
        return series.startsWith(DSTREAM) || series.startsWith(QUERY);
    }

    private boolean isCommitted(String series, LongPredicate isDone) {
        seriesSeen.add(series);
        long read = committer.ledger().read();
        if (committer.sync() && committer.ledger().read() < read) {
            committer.warn(
                    "the store has lost "
                            + SafeText.number(read - committer.ledger().read())
                            + " lines that a sink cannot read again; count them with countOnce, or restore a newer copy of the store");
            committer.noteGap(new Committer.Gap(true, Map.of()));
        }
        Optional<String> last = committer.mark(series);
        if (last.isEmpty()
                && isStream(series)
                && committer.position().keySet().stream()
                        .anyMatch(other -> isStream(other) && !seriesSeen.contains(other))) {
            committer.warn(
                    "a stream has started without the checkpoint of an earlier one, so any lines that it reads again"
                            + " are counted again; keep the checkpoint, or give the pipeline a new name when you delete it");
        }
        return last.map(Long::valueOf).filter(isDone::test).isPresent();
    }

    private boolean commit(String series, long number, BiFunction<BatchTask, Map<String, H>, BatchExecutor> executor) {
        // The published keys must exist before a batch adds to them.
        if (!committer.commitHousekeeping(Map.of(), false)) {
            return false;
        }
        Map<String, H> references = run.references().refresh();
        Tick tick = new Tick(clock.millis(), !isStream(series), Tick.Logs.CAUGHT_UP);
        BatchOrder.ForJoins joins = run.isJoined() ? new BatchOrder.ForJoins(RoundTicks.of(tick), List.of()) : null;
        RunningBatch batch = run.begin(BatchOrder.asGiven(joins), Long.MAX_VALUE, 0);
        BatchExecutor.Executed executed =
                batch.evaluate(executor.apply(batch.task(), references), Repetition.NONE, () -> {});
        BatchCommit commit = batch.prepare(executed, batch.taken(executed), Map.of(series, String.valueOf(number)));
        if (!batch.commit(batch.withCells(commit, executed), executed)) {
            return false;
        }
        run.committed(batch, commit.tally().ledger().read(), 0);
        return committer.commitHousekeeping(Map.of(), true);
    }
}
