package dev.clicksieve.adapters.web;

import dev.clicksieve.application.port.Failures;
import io.vavr.control.Either;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** One reading of the store that all viewers share. It is taken in the background, and only while somebody asks. */
final class SharedReading<T> {

    static final Duration USUAL_REST = Duration.ofMillis(800);

    /** A reading that nobody has asked about for this long is given up. */
    private static final Duration FORGOTTEN_AFTER = Duration.ofSeconds(10);

    private final Function<SharedReading<T>, T> read;
    private final Executor executor;
    private final Clocks clocks;
    private final IntSupplier restFactor;
    private final Duration shortestRest;
    private Optional<Taken<T>> last = Optional.empty();
    private CompletableFuture<Void> underWay = CompletableFuture.completedFuture(null);
    private long restsUntil;
    private volatile long askedAt;

    /** A value, or the reason why it could not be read, and when the reading began. */
    record Taken<T>(Either<String, T> result, Instant at) {
        long ageInSeconds() {
            return Duration.between(at, Instant.now()).toSeconds();
        }
    }

    /** @param restFactor the pause after a reading, as a multiple of its work; waiting for the store is no work */
    SharedReading(
            Function<SharedReading<T>, T> read,
            Executor executor,
            Clocks clocks,
            IntSupplier restFactor,
            Duration shortestRest) {
        this.shortestRest = shortestRest;
        this.restFactor = restFactor;
        this.read = read;
        this.executor = executor;
        this.clocks = clocks;
        this.askedAt = clocks.time().getAsLong();
        this.restsUntil = askedAt;
    }

    /** Starts a reading if one is due. */
    synchronized SharedReading<T> refresh() {
        askedAt = clocks.time().getAsLong();
        if (underWay.isDone() && askedAt - restsUntil >= 0) {
            underWay = CompletableFuture.runAsync(this::take, executor);
        }
        return this;
    }

    boolean isForgotten() {
        return clocks.time().getAsLong() - askedAt > FORGOTTEN_AFTER.toNanos();
    }

    synchronized boolean hasResult() {
        return last.isPresent();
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
        Instant begun = Instant.now();
        long start = clocks.work().getAsLong();
        Either<String, T> result;
        try {
            result = Either.right(read.apply(this));
        } catch (RuntimeException e) {
            result = Either.left(Failures.messageOf(Failures.causeToShow(e)));
        }
        long rest = (clocks.work().getAsLong() - start) * restFactor.getAsInt();
        synchronized (this) {
            last = Optional.of(new Taken<>(result, begun));
            restsUntil = clocks.time().getAsLong() + Math.max(shortestRest.toNanos(), result.isRight() ? rest : 0);
        }
    }
}
