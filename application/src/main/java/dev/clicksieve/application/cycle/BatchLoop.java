package dev.clicksieve.application.cycle;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Committer;
import dev.clicksieve.application.books.StoredDefinitions;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.limit.Claims;
import dev.clicksieve.domain.limit.Verdicts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job. An engine calls {@link #plan} on a timer, and ends each {@link Batch} with {@link #commit} or {@link
 * #drop}. One batch is in flight at a time, which is also the back-pressure. On any failure or doubt the batch is dropped
 * and the next is planned from what the store holds, so nothing is lost or counted twice.
 *
 * @param <H> the engine's handle on a version of a list or table
 */
public final class BatchLoop<H> implements AutoCloseable {
    private record InFlight(RunningBatch running, Source.Plan plan, long bytes) {}

    private final Job job;
    private final Source source;
    private final Store store;
    private final CurrentReferences<H> references;
    private final Committer committer;
    private final Recovery recovery;
    private final BatchSizer sizer;
    private final RetryPolicy retries;
    private final RunMonitor monitor;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile Optional<Refusal> failure = Optional.empty();
    private @Nullable InFlight inFlight;
    private boolean mustResume = true;
    private boolean isFull;
    private volatile boolean stopping;

    /**
     * Reads the lists and tables, and then becomes the pipeline's owner. Refuses to replace a run that is alive,
     * unless the job's options say so.
     *
     * @param tasks how many the engine runs at once
     */
    public BatchLoop(Job job, Source source, Broadcaster<H> broadcaster, IntSupplier tasks) {
        this.job = job;
        this.source = source;
        this.store = job.store().open();
        try {
            this.references = new CurrentReferences<>(job, store, broadcaster);
            source.identity()
                    .filter(unused -> !job.options().acceptsNewSource())
                    .ifPresent(identity -> StoredDefinitions.checkSource(job.pipeline(), identity, store));
            Ownership.requireNoOtherRun(job, store);
            this.committer = new Committer(job, job.pipeline(), source.identity(), store);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        this.recovery = new Recovery(job, source, store, committer);
        this.sizer = new BatchSizer(job, tasks);
        this.retries = new RetryPolicy(job.notices());
        this.monitor = new RunMonitor(job, store, committer);
        var unused = heartbeat();
    }

    /** The next batch; or empty while one is in flight, after a setback, or if there is nothing to read. Never throws. */
    public synchronized Optional<Batch<H>> plan() {
        if (inFlight != null || ended.getCount() == 0 || retries.isWaiting(now())) {
            return Optional.empty();
        }
        try {
            if (committer.sync() || mustResume) {
                mustResume = true;
                recovery.resume();
                mustResume = false;
            }
            // Deleting old windows comes first, as a store that is full takes no batch until that has freed room.
            if ((isFull && !committer.freeRoom()) || !committer.commitHousekeeping(Map.of(), false)) {
                return Optional.empty();
            }
            Optional<Source.Plan> planned = sizer.budget(now()).map(source::plan);
            // Lists and tables are read second, so that a line written after an edit is judged with that edit.
            Map<String, H> current = references.refresh();
            return planned.flatMap(plan -> launch(plan, current));
        } catch (RuntimeException e) {
            drop(e);
            return Optional.empty();
        }
    }

    /** The verdicts for each part of the batch in flight, from the claims of each. */
    public synchronized List<Verdicts> rule(List<Claims> claimsByPart) {
        return requireNonNull(inFlight).running().rule(claimsByPart);
    }

    /** Commits the batch in flight, or drops it. Returns how many lines were committed. Never throws. */
    public synchronized long commit(BatchResult outcome) {
        InFlight batch = requireNonNull(inFlight);
        Instant planned = batch.running().processor().planned();
        Instant sieved = now();
        try {
            if (!batch.running()
                    .commit(outcome, batch.plan().slices(), batch.plan().marks())) {
                endBatch(true);
                return 0;
            }
            long lines = outcome.tally().ledger().read();
            sizer.committed(
                    batch.bytes(),
                    lines,
                    Duration.between(planned, now()),
                    batch.running().cellsByName());
            monitor.committed(outcome.tally().ledger(), batch.bytes(), planned, sieved);
            completePlan(
                    batch.plan(),
                    committer.commitHousekeeping(Map.of(), batch.plan().backlogBytes() == 0));
            return lines;
        } catch (RuntimeException e) {
            drop(e);
            return 0;
        }
    }

    /** Gives up the batch in flight. It is planned again, unless the failure is one that ends the run. */
    public synchronized void drop(Throwable cause) {
        if (cause instanceof BatchTooLarge crowded) {
            sizer.overflowed(requireNonNull(inFlight).bytes(), crowded.cellsByName());
        } else {
            isFull = Failures.telling(cause) instanceof StoreFull;
            if (inFlight != null && isFull) {
                sizer.shrink(inFlight.bytes());
            }
            failure = retries.note(cause, now());
            failure.ifPresent(unused -> ended.countDown());
        }
        endBatch(true);
    }

    /** Ends the run once the batch in flight is over. */
    public void stop() {
        stopping = true;
        synchronized (this) {
            if (inFlight == null) {
                ended.countDown();
            }
        }
    }

    /**
     * Waits up to so long for the run to end, by a stop or because a drained source is used up.
     *
     * @throws Refusal if it has ended because it could not go on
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
        failure.ifPresent(refusal -> {
            throw refusal;
        });
        return true;
    }

    /** How the run is doing. This also tells the store, for other processes to see, so call it about once a second. */
    public Heartbeat heartbeat() {
        String trouble = failure.map(refusal -> "the run stopped: " + refusal.getMessage())
                .orElseGet(retries::trouble);
        return monitor.beat(references, trouble, sizer.crowdedBy(), ended.getCount() == 0);
    }

    /** Why batches are failing, or empty text. */
    public String trouble() {
        return retries.trouble();
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return committer.ledger();
    }

    /** Closes neither the source nor the engine. */
    @Override
    public void close() {
        ended.countDown();
        try (store;
                references) {
            var unused = heartbeat();
        }
    }

    private Optional<Batch<H>> launch(Source.Plan plan, Map<String, H> current) {
        long bytes = plan.slices().stream().mapToLong(Slice::bytes).sum();
        monitor.planned(plan, bytes, source.notices());
        source.takeWarnings().forEach(committer.warnings()::add);
        if (plan.slices().isEmpty()) {
            boolean caughtUp = plan.backlogBytes() == 0 && plan.trouble().isEmpty();
            completePlan(plan, committer.commitHousekeeping(plan.marks(), caughtUp));
            return Optional.empty();
        }
        RunningBatch running = new RunningBatch(job, committer, sizer.maxCells());
        inFlight = new InFlight(running, plan, bytes);
        return Optional.of(new Batch<>(running.processor(), Part.share(plan.slices(), sizer.partsFor(bytes)), current));
    }

    private void completePlan(Source.Plan plan, boolean inStep) {
        if (inStep) {
            recovery.committed(plan.marks());
            source.committed();
            retries.succeeded();
            isFull = false;
            if (plan.ended()) {
                ended.countDown();
            }
        }
        endBatch(!inStep);
    }

    private void endBatch(boolean inDoubt) {
        inFlight = null;
        mustResume |= inDoubt;
        if (stopping) {
            ended.countDown();
        }
    }

    private Instant now() {
        return job.clock().instant();
    }
}
