package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.join.Brake;
import dev.clicksieve.application.port.Source;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * Sizes each batch so that it takes about two seconds, going by the last ones, and stays within the caps on cells and
 * rate.
 */
final class BatchSizer {
    private static final long FIRST_BYTES = 4L << 20;
    private static final long MOST_BYTES = 1L << 31;
    private static final long MOST_PRINTED_BYTES = 4L << 20;
    private static final long SMALLEST_SLICE = 256L << 10;
    private static final long LARGEST_SLICE = 128L << 20;

    /** A batch this small is committed however many cells it has, so that a run always makes progress. */
    private static final long FEWEST_BYTES = 4096;

    private static final double GROWTH = 16;
    private static final double AIMED_CELLS = CommitSize.MAX_CELLS * 0.8;
    private static final long AIMED_MILLIS = 2000;

    private final long maxRate;
    private final long mostBytes;
    private final IntSupplier parts;
    private final InstantSource clock;
    private long bytes = FIRST_BYTES;
    private long quickestMillis = Long.MAX_VALUE / 8;
    private boolean isGrowing = true;
    private String batchLimitedBy = "";
    private double allowedLines;
    private double bytesPerLine = 8;
    private Instant allowedAt;
    private Instant pausedUntil = Instant.MIN;

    BatchSizer(Job job, IntSupplier parts) {
        this.maxRate = job.maxRate();
        this.mostBytes = job.console().isPresent() ? MOST_PRINTED_BYTES : MOST_BYTES;
        this.parts = parts;
        this.clock = job.steadyClock();
        this.allowedAt = clock.instant();
    }

    /** Returns nothing while the cap on the rate or a brake allows no line. */
    Optional<Source.Budget> budget() {
        if (clock.instant().isBefore(pausedUntil)) {
            return Optional.empty();
        }
        long allowed = bytes;
        if (maxRate > 0) {
            Instant now = clock.instant();
            double seconds = Math.max(0, Duration.between(allowedAt, now).toMillis()) / 1000.0;
            allowedLines = Math.min(allowedLines + seconds * maxRate, maxRate * Math.max(1, seconds));
            allowedAt = now;
            allowed = allowedLines < 1 ? 0 : Math.min(bytes, (long) (allowedLines * bytesPerLine));
        }
        long slice = Math.max(SMALLEST_SLICE, Math.min(LARGEST_SLICE, allowed / parts.getAsInt() / 16));
        return allowed > 0 ? Optional.of(new Source.Budget(allowed, slice)) : Optional.empty();
    }

    /** Into how many parts a batch of this size is worth splitting. */
    int partsFor(long batchBytes) {
        return (int) Math.min(parts.getAsInt(), 1 + batchBytes / SMALLEST_SLICE);
    }

    /** Whether the commit of this batch may well allow a far larger one. */
    boolean mayGrowAfter(long batchBytes) {
        return isGrowing && isFull(batchBytes);
    }

    long maxCells() {
        return bytes <= FEWEST_BYTES ? Long.MAX_VALUE : CommitSize.MAX_CELLS;
    }

    /** The count or limit whose many cells keep batches small, or empty text. */
    String batchLimitedBy() {
        return batchLimitedBy;
    }

    /** Counts some committed lines against the cap on the rate. */
    void spend(long lines, long theirBytes) {
        allowedLines -= (double) lines;
        bytesPerLine = lines > 0 ? (double) theirBytes / lines : bytesPerLine;
    }

    void committed(long batchBytes, Instant begun, Map<String, Long> cellsByName) {
        long millis = Math.max(1, Duration.between(begun, clock.instant()).toMillis());
        quickestMillis = Math.min(quickestMillis, millis);
        // If even a small batch is slow, as with a join, smaller batches would only lower the throughput.
        double byTime = (double) Math.max(AIMED_MILLIS, 4 * quickestMillis) / millis;
        double byCells = AIMED_CELLS / Math.max(1, CommitSize.total(cellsByName));
        boolean wasFull = isFull(batchBytes);
        double fitting = Math.min(Math.max(batchBytes * byTime, SMALLEST_SLICE), batchBytes * byCells);
        if (wasFull || Math.min(byTime, byCells) < 1) {
            bytes = (long) Math.max(FEWEST_BYTES, Math.min(Math.min(fitting, batchBytes * GROWTH), (double) mostBytes));
        }
        isGrowing = wasFull && bytes > 2 * batchBytes;
        batchLimitedBy = byCells < 1.25 && byCells < byTime ? heaviest(cellsByName) : byCells > 4 ? "" : batchLimitedBy;
    }

    void apply(Brake brake) {
        bytes = Math.min(bytes, brake.bytes());
        pausedUntil = clock.instant().plus(brake.pause());
    }

    void overflowed(long batchBytes, Map<String, Long> cellsByName) {
        shrink(batchBytes);
        batchLimitedBy = heaviest(cellsByName);
    }

    /** Makes the next batch smaller than one that could not be committed. */
    void shrink(long batchBytes) {
        bytes = Math.max(FEWEST_BYTES, Math.min(bytes, batchBytes) / 4);
    }

    private boolean isFull(long batchBytes) {
        return batchBytes >= bytes / 2;
    }

    private static String heaviest(Map<String, Long> cellsByName) {
        return Collections.max(cellsByName.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }
}
