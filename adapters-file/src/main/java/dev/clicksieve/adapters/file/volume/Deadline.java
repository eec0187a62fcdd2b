package dev.clicksieve.adapters.file.volume;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounds the time that one plan spends on identifying files. The next plan goes on where this one stopped. */
public final class Deadline {
    private static final Duration ALLOWED = Duration.ofSeconds(1);

    private long end;

    /** Sets a new deadline. It allows at least twice the time that the listing took, so that each plan gets on. */
    public void restart(long listingNanos) {
        end = System.nanoTime() + Math.max(ALLOWED.toNanos(), 2 * listingNanos);
    }

    public void check() throws Passed {
        if (System.nanoTime() - end > 0) {
            throw new Passed();
        }
    }

    /** Waits for work on another thread, and throws what that has thrown. The work goes on if the deadline passes. */
    public <T> T await(Future<T> work) throws IOException {
        try {
            return requireNonNull(
                    Uninterruptibles.getUninterruptibly(work, end - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            throw new Passed();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new IllegalStateException(e);
        }
    }

    public static final class Passed extends IOException {}
}
