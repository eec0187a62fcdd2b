package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchTooLarge;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.Brake;
import dev.clicksieve.application.port.Conflict;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.StoreFull;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;

/**
 * Keeps the source and the store in step, from one batch of a run to the next. After any failure the batches in flight
 * are dropped, and the next is planned from what the store holds, so nothing is lost or counted twice.
 */
final class BatchSequence<H> implements AutoCloseable {
    final BatchesInFlight<H> inFlight = new BatchesInFlight<>();
    final CountDownLatch ended = new CountDownLatch(1);
    final RetryPolicy retries;
    final BatchSizer sizer;
    final Repetition repetition;

    private final Job job;
    private final Source source;
    private final Run<H> run;
    private final Committer committer;
    private final Recovery<H> recovery;
    private final BatchPlanner<H> planner;
    private volatile Heartbeat.Phase phase = Heartbeat.Phase.STARTING;
    private volatile boolean isStopping;

    /** Whether the source may be elsewhere than the store, which also makes a batch that was read ahead void. */
    private boolean mustResume = true;

    private boolean isStoreFull;

    BatchSequence(Job job, Source source, Run<H> run, IntSupplier parallelism, Repetition repetition) {
        this.job = job;
        this.source = source;
        this.repetition = repetition;
        this.run = run;
        this.committer = run.committer();
        this.recovery = new Recovery<>(job, source, committer, run.references());
        this.sizer = new BatchSizer(job, parallelism);
        this.planner = new BatchPlanner<>(job, run, recovery, sizer, source, repetition, inFlight);
        this.retries = new RetryPolicy(job.notices(), job.steadyClock());
    }

    Heartbeat.Phase phase() {
        return ended.getCount() == 0 ? Heartbeat.Phase.STOPPED : phase;
    }

    synchronized boolean isStoreFull() {
        return isStoreFull;
    }

    void stop() {
        isStopping = true;
        synchronized (this) {
            if (inFlight.size() == 0) {
                ended.countDown();
            }
        }
    }

    @Override
    public void close() {
        ended.countDown();
        inFlight.abandon();
        recovery.close();
    }

    synchronized void planNext() {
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

    synchronized void rollOutput(boolean isLast) {
        job.output().ifPresent(output -> output.roll(committer.lastBatch(), isLast, committer::isOwner));
    }

    /** Deletes old windows before a batch, because a full store takes none until that has freed some room. */
    private boolean makeRoom() {
        return (!isStoreFull || committer.freeRoom()) && committer.commitHousekeeping(Map.of(), false);
    }

    /** The marks of a plan that needs no batch are committed at once. */
    private void start(Source.Plan plan, Map<String, H> references) {
        run.planned(source, plan);
        phase = Heartbeat.Phase.RUNNING;
        if (planner.hasWork(plan)) {
            planner.start(plan, references);
            return;
        }
        run.markPartial(source.takeMisreadLogs(), List.of());
        committer.follow(run.references().datedVersions());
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
    void takeTurn(PlannedBatch batch) {
        boolean mayFollow = batch.turn().join();
        synchronized (this) {
            if (!mayFollow || (batch.isAhead() && committer.sync())) {
                throw new Conflict("the store is not where the batch that was read ahead begins");
            } else if (batch.isAhead()) {
                run.planned(source, batch.plan());
            }
        }
    }

    synchronized long commit(PlannedBatch current, BatchExecutor.Executed executed) {
        RunningBatch batch = current.running();
        BatchOrder.Taken taken = batch.taken(executed);
        Source.Plan plan = planner.shorten(current.plan(), taken);
        BatchCommit commit = batch.prepare(executed, taken, plan.marks());
        run.markPartial(source.takeMisreadLogs(), commit.ranges());
        recovery.beforeCommit(commit);
        if (!isStopping) {
            startAhead(plan);
        }
        if (!batch.commit(repetition.commitOf(batch.withCells(commit, executed)), executed)) {
            finish(plan, false);
            return 0;
        }
        long lines = commit.tally().ledger().read();
        committer.witness().committed(plan.marks());
        sizer.committed(current.plan().bytes(), batch.begun(), batch.cellsByName());
        Brake.after(executed.joins()).ifPresent(sizer::apply);
        sizer.spend(lines, taken.bytes());
        run.committed(batch, lines, taken.bytes());
        finish(plan, committer.commitHousekeeping(Map.of(), plan.hasCaughtUp()));
        return lines;
    }

    /** Its lines are planned again, unless the failure is one that ends the run. A void batch is no failure of its own. */
    void drop(PlannedBatch batch, Throwable cause) {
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
