package dev.clicksieve.adapters.web;

import dev.clicksieve.application.port.Failures;
import io.vavr.control.Either;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * One reading of the store that all viewers share. It is taken in the background, only while somebody asks, at most
 * about once a second, and more rarely the longer it takes.
 */
final class SharedReading<T> {
    private static final long SHORTEST_REST_NANOS = Duration.ofMillis(800).toNanos();

    private final Supplier<T> read;
    private final Executor executor;
    private final int restFactor;
    private Optional<Taken<T>> last = Optional.empty();
    private CompletableFuture<Void> underWay = CompletableFuture.completedFuture(null);
    private long restsUntil = System.nanoTime();

    /** A value, or the reason why it could not be read. */
    record Taken<T>(Either<String, T> result, Instant at) {}

    /** @param restFactor the pause after a reading, as a multiple of the time that the reading took */
    SharedReading(Supplier<T> read, Executor executor, int restFactor) {
        this.restFactor = restFactor;
        this.read = read;
        this.executor = executor;
    }

    /** Starts a reading if one is due. */
    synchronized SharedReading<T> refresh() {
        if (underWay.isDone() && System.nanoTime() - restsUntil >= 0) {
            underWay = CompletableFuture.runAsync(this::take, executor);
        }
        return this;
    }

    /** Waits until the deadline for a reading under way, and gives the latest that is complete. */
    Optional<Taken<T>> by(Instant deadline) {
        CompletableFuture<Void> awaited;
        synchronized (this) {
            awaited = underWay;
        }
        long millis = Math.max(0, Duration.between(Instant.now(), deadline).toMillis());
        awaited.copy().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).join();
        synchronized (this) {
            return last;
        }
    }

    private void take() {
        long start = System.nanoTime();
        Either<String, T> result;
        try {
            result = Either.right(read.get());
        } catch (RuntimeException e) {
            result = Either.left(Failures.messageOf(Failures.causeToShow(e)));
        }
        long now = System.nanoTime();
        synchronized (this) {
            last = Optional.of(new Taken<>(result, Instant.now()));
            restsUntil = now + Math.max(SHORTEST_REST_NANOS, result.isRight() ? (now - start) * restFactor : 0);
        }
    }
}
