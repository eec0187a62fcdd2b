package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchTooLarge;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.port.Conflict;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.ledger.Ledger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One run of a job. Its driver calls {@link #plan} on a timer, and gives each batch to {@link #run}. One batch is
 * committed at a time, and at most one more is read meanwhile, which is also the back-pressure. After any failure both
 * are dropped, and the next is planned from what the store holds, so nothing is lost or counted twice.
 *
 * @param <H> the handle on a version of a list or table, such as a broadcast
 */
public final class BatchLoop<H> implements AutoCloseable {
    private final Job job;
    private final Source source;
    private final UnaryOperator<BatchCommit> filter;
    private final Run<H> run;
    private final Committer committer;
    private final Recovery<H> recovery;
    private final BatchSizer sizer;
    private final BatchPlanner<H> planner;
    private final BatchesInFlight<H> inFlight = new BatchesInFlight<>();
    private final RetryPolicy retries;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile Heartbeat.Phase phase = Heartbeat.Phase.STARTING;
    private volatile boolean isStopping;

    /** Whether the source may be elsewhere than the store, which also makes a batch that was read ahead void. */
    private boolean mustResume = true;

    private boolean isStoreFull;

    /**
     * Reads the lists and tables, and then becomes the pipeline's owner. It refuses to replace a run that is alive,
     * unless the job's options allow that.
     *
     * @param parallelism how many parts can run at once
     */
    public BatchLoop(Job job, Source source, Broadcaster<H> broadcaster, IntSupplier parallelism) {
        this(
                job,
                source,
                state -> CurrentReferences.forRun(job, state, broadcaster),
                parallelism,
                commit -> commit,
                () -> Rounds.ONE);
    }

    /**
     * @param references loads the lists and tables
     * @param filter may leave things out of each commit
     * @param rounds gives those of the last plan
     */
    public BatchLoop(
            Job job,
            Source source,
            Function<RunStore, CurrentReferences<H>> references,
            IntSupplier parallelism,
            UnaryOperator<BatchCommit> filter,
            Supplier<Rounds> rounds) {
        this.job = job;
        this.source = source;
        this.filter = filter;
        this.run = new Run<>(job, job.pipeline().perInput(), references, state -> {
            source.identity().ifPresent(identity -> state.checks().verifySource(() -> identity));
            Ownership.requireNoOtherRun(job, state.heartbeats());
            return state.takeOver(source.identity());
        });
        this.committer = run.committer();
        this.recovery = new Recovery<>(job, source, committer, run.references());
        this.sizer = new BatchSizer(job, parallelism);
        this.planner = new BatchPlanner<>(job, run, recovery, sizer, rounds, inFlight);
        this.retries = new RetryPolicy(job.notices(), job.steadyClock());
        var unused = heartbeat();
    }

    /** Returns the next batch, unless it is too early for one or nothing can be read. It never throws. */
    public Optional<Batch<H>> plan() {
        if (inFlight.size() == 0) {
            planNext();
        }
        return inFlight.takeOffered();
    }

    /** Is {@link #plan()}, but first waits at most this long if it is too early. */
    public Optional<Batch<H>> plan(Duration patience) {
        inFlight.awaitNext(patience);
        return plan();
    }

    /**
     * Evaluates and commits the last batch that was planned, or drops it. Returns the lines committed, and never throws.
     * While it commits, {@link #plan} may give the next batch, which another thread may run at once.
     */
    public long run(BatchExecutor executor) {
        PlannedBatch batch = inFlight.latest();
        try {
            return commit(batch, batch.running().evaluate(executor, () -> takeTurn(batch)));
        } catch (Exception e) {
            // Spark throws checked exceptions without declaring them.
            drop(batch, e);
            return 0;
        }
    }

    /** Gives up the last batch that was planned, in place of running it. */
    public void drop(Throwable cause) {
        drop(inFlight.latest(), cause);
    }

    /** Ends the run once the batches in flight are over. */
    public void stop() {
        isStopping = true;
        synchronized (this) {
            if (inFlight.size() == 0) {
                ended.countDown();
            }
        }
    }

    /**
     * Waits at most this long for the run to end, which it does after {@link #stop} or when a drained source is used
     * up.
     *
     * @throws Refusal if the run has ended because it could not go on
     */
    public boolean hasEnded(Duration wait) {
        try {
            if (!ended.await(wait.toMillis(), TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal("the run was interrupted", e);
        }
        retries.failure().ifPresent(refusal -> {
            throw refusal;
        });
        return true;
    }

    /** Writes the run's heartbeat to the store, for other processes to see, and returns it. Call it twice a second. */
    public Heartbeat heartbeat() {
        return run.heartbeat(ended.getCount() == 0 ? Heartbeat.Phase.STOPPED : phase, retries, sizer.batchLimitedBy());
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return committer.ledger();
    }

    /** Shows readers the committed lines that the output has held back. Call it after the last batch. */
    public synchronized void flushOutput() {
        try {
            rollOutput(true);
        } catch (Outage e) {
            throw new Refusal(e.getMessage() + ", so the last lines of the output stay staged until the next run", e);
        }
    }

    /** Leaves the source open. */
    @Override
    public void close() {
        ended.countDown();
        inFlight.abandon();
        try (run;
                recovery) {
            var unused = heartbeat();
        }
    }

    /** Why batches are failing, or empty text. */
    public String trouble() {
        return retries.trouble();
    }

    /** Whether the last batch has failed because the store had no room. */
    public synchronized boolean isStoreFull() {
        return isStoreFull;
    }

    private synchronized void planNext() {
        if (ended.getCount() == 0 || retries.isWaiting()) {
            return;
        }
        try {
            mustResume |= committer.sync();
            if (mustResume) {
                planner.resume();
                mustResume = false;
            }
            rollOutput(false);
            if (makeRoom()) {
                Optional<Source.Plan> planned = planner.next();
                // Lists and tables are read second, so that a line written after an edit is judged with that edit.
                Map<String, H> references = recovery.references();
                planned.ifPresent(plan -> start(plan, references));
            }
        } catch (RuntimeException e) {
            fail(e);
            endBatch(false);
        }
    }

    private void rollOutput(boolean isLast) {
        job.output().ifPresent(output -> output.roll(committer.lastBatch(), isLast, committer::isOwner));
    }

    /** Deletes old windows before a batch, because a full store takes none until that has freed some room. */
    private boolean makeRoom() {
        return (!isStoreFull || committer.freeRoom()) && committer.commitHousekeeping(Map.of(), false);
    }

    /** A plan without lines needs no batch, so its marks are committed at once. */
    private void start(Source.Plan plan, Map<String, H> references) {
        run.planned(source, plan);
        phase = Heartbeat.Phase.RUNNING;
        if (!plan.slices().isEmpty()) {
            planner.start(plan, references);
            return;
        }
        run.markPartial(source.takeMisreadLogs(), List.of());
        boolean isStored = committer.commitHousekeeping(plan.marks(), plan.hasCaughtUp());
        if (isStored) {
            committer.witness().committed(plan.marks());
        }
        finish(plan, isStored);
    }

    /** A plan that fails or has no lines is left to the usual planning after the commit, which also reports any failure. */
    private void startAhead(Source.Plan committing) {
        try {
            planner.aheadOf(committing).ifPresent(plan -> {
                if (plan.slices().isEmpty()) {
                    mustResume = true;
                } else {
                    planner.start(plan, recovery.references());
                }
            });
        } catch (RuntimeException e) {
            mustResume = true;
        }
    }

    /** A batch that was read ahead may see the store only after the commit before it, and only if nobody else has committed. */
    private void takeTurn(PlannedBatch batch) {
        boolean mayFollow = batch.turn().join();
        synchronized (this) {
            if (!mayFollow || (batch.isAhead() && committer.sync())) {
                throw new Conflict("the store is not where the batch that was read ahead begins");
            } else if (batch.isAhead()) {
                run.planned(source, batch.plan());
            }
        }
    }

    private synchronized long commit(PlannedBatch current, BatchExecutor.Executed executed) {
        RunningBatch batch = current.running();
        BatchOrder.Taken taken = batch.taken(executed);
        Source.Plan plan = planner.shorten(current.plan(), taken);
        BatchCommit commit = batch.prepare(executed, taken, plan.marks());
        run.markPartial(source.takeMisreadLogs(), commit.ranges());
        recovery.beforeCommit(commit);
        if (!isStopping) {
            startAhead(plan);
        }
        if (!batch.commit(filter.apply(batch.withCells(commit, executed)), executed)) {
            finish(plan, false);
            return 0;
        }
        long lines = commit.tally().ledger().read();
        committer.witness().committed(plan.marks());
        sizer.committed(current.plan().bytes(), batch.begun(), batch.cellsByName());
        sizer.spend(lines, taken.bytes());
        run.committed(batch, lines, taken.bytes());
        finish(plan, committer.commitHousekeeping(Map.of(), plan.hasCaughtUp()));
        return lines;
    }

    /** Its lines are planned again, unless the failure is one that ends the run. A void batch is no failure of its own. */
    private void drop(PlannedBatch batch, Throwable cause) {
        boolean isVoid = !batch.turn().join();
        synchronized (this) {
            mustResume = true;
            if (!isVoid && cause instanceof BatchTooLarge) {
                sizer.overflowed(batch.plan().bytes(), batch.running().cellsByName());
            } else if (!isVoid) {
                // A smaller batch may fit into a full store, or end before its log is rotated again.
                sizer.shrink(batch.plan().bytes());
                source.failed(cause);
                fail(cause);
            }
            endBatch(false);
        }
    }

    private void fail(Throwable cause) {
        mustResume = true;
        isStoreFull = Failures.causeToShow(cause) instanceof StoreFull;
        retries.failed(cause);
    }

    /** @param isStored is false if somebody else has committed meanwhile, so that the lines are planned again */
    private void finish(Source.Plan plan, boolean isStored) {
        mustResume |= !isStored;
        // The source would take the news to be about its latest plan, so it hears none while that is not committed.
        if (!mustResume && inFlight.size() < 2) {
            mustResume = recovery.completed(plan);
        }
        if (isStored) {
            retries.succeeded();
            isStoreFull = false;
        }
        endBatch(isStored && plan.ended());
    }

    private void endBatch(boolean isLast) {
        inFlight.endFirst(!mustResume);
        if (isLast || retries.failure().isPresent() || (isStopping && inFlight.size() == 0)) {
            ended.countDown();
        }
    }
}
