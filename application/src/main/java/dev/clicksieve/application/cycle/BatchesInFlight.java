package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.Batch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The batches that have been planned and have not ended: the one whose turn it is, and at most one that is read ahead.
 * Any thread may ask, also during a commit.
 */
final class BatchesInFlight<H> {
    private final Deque<PlannedBatch> batches = new ArrayDeque<>();
    private Optional<Batch<H>> offered = Optional.empty();

    synchronized void add(PlannedBatch planned, Batch<H> batch) {
        batches.add(planned);
        offered = Optional.of(batch);
        notifyAll();
    }

    /** Waits at most this long until there is a batch to give, or none is in flight. An interrupt ends the wait too. */
    synchronized void awaitNext(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (offered.isEmpty() && !batches.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives each batch once. */
    synchronized Optional<Batch<H>> takeOffered() {
        Optional<Batch<H>> batch = offered;
        offered = Optional.empty();
        return batch;
    }

    /** A batch is planned only once the one before has begun to run, so this is the one that has yet to. */
    synchronized PlannedBatch latest() {
        return batches.getLast();
    }

    synchronized int size() {
        return batches.size();
    }

    /** Makes a batch void that still waits for its turn. */
    synchronized void abandon() {
        batches.forEach(batch -> batch.turn().complete(false));
    }

    /** Ends the batch whose turn it is, and says whether the next may follow it. */
    synchronized void endFirst(boolean mayFollow) {
        batches.poll();
        batches.forEach(next -> next.turn().complete(mayFollow));
        notifyAll();
    }
}
