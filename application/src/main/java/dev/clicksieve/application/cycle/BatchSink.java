package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Committer;
import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;

/**
 * Commits batches that somebody else has cut and named, each once. It cannot make them smaller or read them again, so a
 * commit has no cap on its cells, and what a store loses stays lost.
 *
 * @param <H> the engine's handle on a version of a list or table
 */
public final class BatchSink<H> implements AutoCloseable {
    /** The series of a DStream and of a streaming query start with these, and are new whenever the checkpoint is. */
    public static final String DSTREAM = "stream:";

    public static final String QUERY = "query:";

    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Job job;
    private final Store store;
    private final CurrentReferences<H> references;
    private final Committer committer;
    private final RetryPolicy retries;
    private final Set<String> seriesSeen = new HashSet<>();
    private Optional<Refusal> failure = Optional.empty();

    /**
     * Reads the lists and tables, and then takes the pipeline over.
     *
     * @param whole says what the counts mean; the job's own pipeline may be only its last stages
     */
    public BatchSink(Job job, Pipeline whole, Broadcaster<H> broadcaster) {
        this.job = job;
        this.store = job.store().open();
        try {
            this.references = new CurrentReferences<>(job, store, broadcaster);
            this.committer = new Committer(job, whole, Optional.empty(), store);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        this.retries = new RetryPolicy(job.notices());
    }

    /**
     * Commits a batch, unless it has been already. Waits out any outage. Once it has thrown, it throws for every later
     * batch too: committing one would make the batch that failed look done.
     *
     * @param series names a sequence of batches, whose numbers only grow
     * @param isDone says, from the last number that was committed in the series, whether this batch has been
     */
    public synchronized void apply(
            String series,
            long number,
            LongPredicate isDone,
            BiFunction<RunningBatch, Map<String, H>, BatchResult> sieve) {
        while (failure.isEmpty() && !Thread.currentThread().isInterrupted()) {
            try {
                if (!retries.isWaiting(job.clock().instant()) && attempt(series, number, isDone, sieve)) {
                    retries.succeeded();
                    return;
                }
            } catch (Exception e) {
                failure = Failures.telling(e) instanceof InterruptedException
                        ? Optional.of(new Refusal("the batch was interrupted", e))
                        : retries.note(e, job.clock().instant());
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        failure = failure.or(() -> Optional.of(new Refusal("the batch was interrupted")));
        throw failure.orElseThrow();
    }

    @Override
    public void close() {
        try (store) {
            references.close();
        }
    }

    private static boolean isStream(String series) {
        return series.startsWith(DSTREAM) || series.startsWith(QUERY);
    }

    private boolean attempt(
            String series,
            long number,
            LongPredicate isDone,
            BiFunction<RunningBatch, Map<String, H>, BatchResult> sieve) {
        seriesSeen.add(series);
        long read = committer.ledger().read();
        if (committer.sync() && committer.ledger().read() < read) {
            committer
                    .warnings()
                    .add("the store has lost "
                            + SafeText.number(read - committer.ledger().read())
                            + " lines that a sink cannot read again; count them with"
                            + " countOnce, or restore a newer copy of the store");
        }
        String last = Values.read(committer.reads(), HashNames.POSITION, series);
        if (last.isEmpty()
                && isStream(series)
                && Committer.position(committer.reads()).keySet().stream()
                        .anyMatch(other -> isStream(other) && !seriesSeen.contains(other))) {
            committer
                    .warnings()
                    .add(
                            "a stream has started without the checkpoint of an earlier one, so any lines that it reads again"
                                    + " are counted again; keep the checkpoint, or reset the pipeline when you delete it");
        }
        if (!last.isEmpty() && isDone.test(Long.parseLong(last))) {
            return true;
        }
        Map<String, H> current = references.refresh();
        RunningBatch running = new RunningBatch(job, committer, Long.MAX_VALUE);
        return running.commit(sieve.apply(running, current), List.of(), Map.of(series, String.valueOf(number)))
                && committer.commitHousekeeping(Map.of(), true);
    }
}
