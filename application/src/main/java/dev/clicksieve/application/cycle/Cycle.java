package dev.clicksieve.application.cycle;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Bookkeeper;
import dev.clicksieve.application.books.Meanings;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.reference.Depot;
import dev.clicksieve.application.reference.References;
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
public final class Cycle<H> implements AutoCloseable {
    private record InFlight(Flight flight, Source.Plan plan, long bytes) {}

    private final Job job;
    private final Source source;
    private final Store store;
    private final References<H> references;
    private final Bookkeeper books;
    private final Recovery recovery;
    private final Pace pace;
    private final Setbacks setbacks;
    private final Monitor monitor;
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
    public Cycle(Job job, Source source, Depot<H> depot, IntSupplier tasks) {
        this.job = job;
        this.source = source;
        this.store = job.store().open();
        try {
            this.references = new References<>(job, store, depot);
            source.identity()
                    .filter(unused -> !job.options().acceptsNewSource())
                    .ifPresent(identity -> Meanings.checkSource(job.pipeline(), identity, store));
            Ownership.requireNoOtherRun(job, store);
            this.books = new Bookkeeper(job, job.pipeline(), source.identity(), store);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        this.recovery = new Recovery(job, source, store, books);
        this.pace = new Pace(job, tasks);
        this.setbacks = new Setbacks(job.notices());
        this.monitor = new Monitor(job, store, books);
        var unused = pulse();
    }

    /** The next batch; or empty while one is in flight, after a setback, or if there is nothing to read. Never throws. */
    public synchronized Optional<Batch<H>> plan() {
        if (inFlight != null || ended.getCount() == 0 || setbacks.isWaiting(now())) {
            return Optional.empty();
        }
        try {
            if (books.sync() || mustResume) {
                mustResume = true;
                recovery.resume();
                mustResume = false;
            }
            // Deleting old windows comes first, as a store that is full takes no batch until that has freed room.
            if ((isFull && !books.freeRoom()) || !books.tidy(Map.of(), false)) {
                return Optional.empty();
            }
            Optional<Source.Plan> planned = pace.budget(now()).map(source::plan);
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
        return requireNonNull(inFlight).flight().rule(claimsByPart);
    }

    /** Commits the batch in flight, or drops it. Returns how many lines were committed. Never throws. */
    public synchronized long commit(Outcome outcome) {
        InFlight batch = requireNonNull(inFlight);
        Instant planned = batch.flight().task().planned();
        Instant sieved = now();
        try {
            if (!batch.flight()
                    .commit(outcome, batch.plan().slices(), batch.plan().marks())) {
                land(true);
                return 0;
            }
            long lines = outcome.tally().ledger().read();
            pace.committed(
                    batch.bytes(),
                    lines,
                    Duration.between(planned, now()),
                    batch.flight().cellsByName());
            monitor.committed(outcome.tally().ledger(), batch.bytes(), planned, sieved);
            settle(batch.plan(), books.tidy(Map.of(), batch.plan().backlogBytes() == 0));
            return lines;
        } catch (RuntimeException e) {
            drop(e);
            return 0;
        }
    }

    /** Gives up the batch in flight. It is planned again, unless the failure is one that ends the run. */
    public synchronized void drop(Throwable cause) {
        if (cause instanceof Crowded crowded) {
            pace.overflowed(requireNonNull(inFlight).bytes(), crowded.cellsByName());
        } else {
            isFull = Failures.telling(cause) instanceof StoreFull;
            if (inFlight != null && isFull) {
                pace.shrink(inFlight.bytes());
            }
            failure = setbacks.note(cause, now());
            failure.ifPresent(unused -> ended.countDown());
        }
        land(true);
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
    public Pulse pulse() {
        String trouble = failure.map(refusal -> "the run stopped: " + refusal.getMessage())
                .orElseGet(setbacks::trouble);
        return monitor.beat(references, trouble, pace.crowdedBy(), ended.getCount() == 0);
    }

    /** Why batches are failing, or empty text. */
    public String trouble() {
        return setbacks.trouble();
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return books.ledger();
    }

    /** Closes neither the source nor the engine. */
    @Override
    public void close() {
        ended.countDown();
        try (store;
                references) {
            var unused = pulse();
        }
    }

    private Optional<Batch<H>> launch(Source.Plan plan, Map<String, H> current) {
        long bytes = plan.slices().stream().mapToLong(Slice::bytes).sum();
        monitor.planned(plan, bytes, source.notices());
        source.takeWarnings().forEach(books.warnings()::add);
        if (plan.slices().isEmpty()) {
            boolean caughtUp = plan.backlogBytes() == 0 && plan.trouble().isEmpty();
            settle(plan, books.tidy(plan.marks(), caughtUp));
            return Optional.empty();
        }
        Flight flight = new Flight(job, books, pace.maxCells());
        inFlight = new InFlight(flight, plan, bytes);
        return Optional.of(new Batch<>(flight.task(), Part.share(plan.slices(), pace.partsFor(bytes)), current));
    }

    private void settle(Source.Plan plan, boolean inStep) {
        if (inStep) {
            recovery.committed(plan.marks());
            source.committed();
            setbacks.overcome();
            isFull = false;
            if (plan.ended()) {
                ended.countDown();
            }
        }
        land(!inStep);
    }

    private void land(boolean inDoubt) {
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
