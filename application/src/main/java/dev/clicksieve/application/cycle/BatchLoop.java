package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.ledger.Ledger;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * One run of a job. Its driver calls {@link #plan} on a timer, and gives each batch to {@link #run}. One batch is
 * committed at a time, and at most one more is read meanwhile, which is also the back-pressure.
 *
 * @param <H> the handle on a version of a list or table, such as a broadcast
 */
public final class BatchLoop<H> implements AutoCloseable {
    private final Run<H> run;
    private final BatchSequence<H> batches;

    /**
     * Reads the lists and tables, and then becomes the pipeline's owner. It refuses to replace a run that is alive,
     * unless the job's options allow that.
     *
     * @param parallelism how many parts can run at once
     */
    public BatchLoop(Job job, Source source, Broadcaster<H> broadcaster, IntSupplier parallelism) {
        this(job, source, state -> CurrentReferences.forRun(job, state, broadcaster), parallelism, Repetition.NONE);
    }

    /** @param references loads the lists and tables */
    public BatchLoop(
            Job job,
            Source source,
            Function<RunStore, CurrentReferences<H>> references,
            IntSupplier parallelism,
            Repetition repetition) {
        this.run = new Run<>(job, job.pipeline().perInput(), references, state -> {
            source.identity().ifPresent(identity -> state.checks().verifySource(() -> identity));
            Ownership.requireNoOtherRun(job, state.heartbeats());
            return state.takeOver(source.identity());
        });
        this.batches = new BatchSequence<>(job, source, run, parallelism, repetition);
        var unused = heartbeat();
    }

    /** Returns the next batch, unless it is too early for one or nothing can be read. It never throws. */
    public Optional<Batch<H>> plan() {
        if (batches.inFlight.size() == 0) {
            batches.planNext();
        }
        return batches.inFlight.takeOffered();
    }

    /** Is {@link #plan()}, but first waits at most this long if it is too early. */
    public Optional<Batch<H>> plan(Duration patience) {
        batches.inFlight.awaitNext(patience);
        return plan();
    }

    /**
     * Evaluates and commits the last batch that was planned, or drops it. Returns the lines committed, and never throws.
     * While it commits, {@link #plan} may give the next batch, which another thread may run at once.
     */
    public long run(BatchExecutor executor) {
        PlannedBatch batch = batches.inFlight.latest();
        try {
            return batches.commit(
                    batch, batch.running().evaluate(executor, batches.repetition, () -> batches.takeTurn(batch)));
        } catch (Exception e) {
            // Spark throws checked exceptions without declaring them.
            batches.drop(batch, e);
            return 0;
        }
    }

    /** Gives up the last batch that was planned, in place of running it. */
    public void drop(Throwable cause) {
        batches.drop(batches.inFlight.latest(), cause);
    }

    /** Ends the run once the batches in flight are over. */
    public void stop() {
        batches.stop();
    }

    /**
     * Waits at most this long for the run to end, which it does after {@link #stop} or when a drained source is used
     * up.
     *
     * @throws Refusal if the run has ended because it could not go on
     */
    public boolean hasEnded(Duration wait) {
        try {
            if (!batches.ended.await(wait.toMillis(), TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal("the run was interrupted", e);
        }
        batches.retries.failure().ifPresent(refusal -> {
            throw refusal;
        });
        return true;
    }

    /** Writes the run's heartbeat to the store, for other processes to see, and returns it. Call it twice a second. */
    public Heartbeat heartbeat() {
        return run.heartbeat(batches.phase(), batches.retries, batches.sizer.batchLimitedBy());
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return run.committer().ledger();
    }

    /** Shows readers the committed lines that the output has held back. Call it after the last batch. */
    public void flushOutput() {
        try {
            batches.rollOutput(true);
        } catch (Outage e) {
            throw new Refusal(e.getMessage() + ", so the last lines of the output stay staged until the next run", e);
        }
    }

    /** Leaves the source open. */
    @Override
    public void close() {
        try (run) {
            batches.close();
            var unused = heartbeat();
        }
    }

    /** Why batches are failing, or empty text. */
    public String trouble() {
        return batches.retries.trouble();
    }

    /** Whether the last batch has failed because the store had no room. */
    public boolean isStoreFull() {
        return batches.isStoreFull();
    }
}
