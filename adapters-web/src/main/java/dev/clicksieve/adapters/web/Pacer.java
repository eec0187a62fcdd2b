package dev.clicksieve.adapters.web;

import dev.clicksieve.application.port.Outage;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Slows long readings down while the job has a backlog, so that all of them together take a small share of the machine. */
final class Pacer {

    /** For each unit of work, readings wait this many. */
    static final int REST_FACTOR = 15;

    private static final int STEPS_BETWEEN_LOOKS = 512;
    private static final Duration UNPACED_WORK = Duration.ofMillis(400);

    private final BooleanSupplier isJobBehind;
    private long freeAt = System.nanoTime();

    Pacer(BooleanSupplier isJobBehind) {
        this.isJobBehind = isJobBehind;
    }

    /** The store spends about as long on a reading as its reader does, so this is twice the thread's processor time, in nanoseconds. */
    static long workOfThisThread() {
        return 2 * ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** Makes what one reading calls at each step, in the calling thread. It throws once the reading is no longer wanted. */
    Runnable forReading(BooleanSupplier isUnwanted) {
        return new Runnable() {
            private long paidUpTo = workOfThisThread() + UNPACED_WORK.toNanos();
            private long steps;

            @Override
            public void run() {
                if (++steps % STEPS_BETWEEN_LOOKS != 0) {
                    return;
                } else if (isUnwanted.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                    throw new Outage("the reading was given up, as nobody was waiting for it");
                }
                long work = workOfThisThread() - paidUpTo;
                if (work > 0) {
                    paidUpTo += work;
                    LockSupport.parkNanos(isJobBehind.getAsBoolean() ? restAfter(work) : 0);
                }
            }
        };
    }

    private synchronized long restAfter(long work) {
        long now = System.nanoTime();
        freeAt = now + Math.max(0, freeAt - now) + work * REST_FACTOR;
        return freeAt - now;
    }
}
