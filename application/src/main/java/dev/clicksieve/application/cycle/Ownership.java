package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Head;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Keeps a second run from ending one that is alive, unless it is told to take over. */
public final class Ownership {
    /** A run writes its heartbeat twice a second. One that has not for this long is taken to be gone. */
    public static final Duration SILENCE = Duration.ofSeconds(5);

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration TIME_TO_END = Duration.ofSeconds(30);

    private Ownership() {}

    /** Refuses to start beside a run that is alive. A run that turns out to be gone is marked as stopped. */
    public static void requireNoOtherRun(Job job, Store store) {
        Optional<Head> head = Head.read(store);
        if (job.options().takesOver() || head.isEmpty()) {
            return;
        }
        if (isRunning(job, store)) {
            throw new Refusal("pipeline " + job.pipeline().name()
                    + " is running already; stop that run, or replace it with --take-over");
        }
        Heartbeat.read(store)
                .filter(last -> !last.hasStopped())
                .ifPresent(last -> store.apply(last.stopped().writeTo(head.get().guardOwner())));
    }

    /** Watches the heartbeat for a change, as the clock of another machine cannot be compared with ours. */
    public static boolean isRunning(Job job, Store store) {
        Optional<Heartbeat> first = Heartbeat.read(store);
        Optional<Heartbeat> last = first;
        for (long start = System.nanoTime();
                System.nanoTime() - start < SILENCE.toNanos();
                last = Heartbeat.read(store)) {
            if (last.filter(run -> mayBeAlive(run, job)).isEmpty()) {
                return false;
            } else if (!last.equals(first)) {
                return true;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return false;
    }

    /** Makes the run that owns the pipeline stop, and gives it time to free its ports and its spool. */
    public static void stopOtherRun(Job job, Store store) {
        Optional<Heartbeat> run = Heartbeat.read(store);
        Optional<Head> head = Head.read(store);
        while (head.isPresent()
                && !store.apply(
                        head.get().disowned().writeTo(head.get().guard()).evenIfFull())) {
            head = Head.read(store);
        }
        // A run whose process cannot be seen may still be on this machine: in a container, as another user, or of
        // format 1.
        boolean canBeSeen = run.filter(
                        other -> other.identity().machine().equals(job.options().machine()))
                .isPresent();
        long start = System.nanoTime();
        while (run.filter(other -> mayBeAlive(other, job)).isPresent()
                && System.nanoTime() - start < (canBeSeen ? TIME_TO_END : SILENCE).toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static boolean mayBeAlive(Heartbeat run, Job job) {
        return !run.hasStopped() && !run.identity().hasEndedOn(job.options().machine());
    }
}
