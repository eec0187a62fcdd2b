package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.sieve.Tally;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Measures a commit in cells. A cell with one small total is the unit, and all else weighs so many. */
public final class CommitSize {
    /** The most cells in one commit, which bounds the driver's memory and the time for which the store is blocked. */
    public static final long MAX_CELLS = 250_000;

    public static final int BYTES_PER_CELL = 256;

    /** A window is a hash of its own in the store, which costs about as much as this many cells. */
    public static final int CELLS_PER_WINDOW = 8;

    /** A store takes this many bytes of a limit's change log as quickly as one cell. */
    private static final int LOG_BYTES_PER_CELL = 128;

    /** Clicks that wait for the limits may take this much memory for each cell, which is 128 MB in a batch. */
    private static final int WAITING_BYTES_PER_CELL = 512;

    /** Each shard of a window that is touched has its header read and written, and gets a block. */
    private static final int CELLS_PER_SHARD = 3;

    /** The name for the memory of a batch between its two halves. It is no part of the commit, and has the same cap. */
    public static final String WAITING_CLICKS = "the clicks that wait for the limits";

    public static final String WAITING_LINES = "the lines that wait for their partners";

    private CommitSize() {}

    /** What a cell weighs without its key and its sketches. A further total shares the key, and so weighs a quarter. */
    public static int bytesOfACell(int totals) {
        return BYTES_PER_CELL + (totals - 1) * BYTES_PER_CELL / 4;
    }

    /** The cells of each count, under a name such as {@code count trend}, and those of the breakdown. */
    public static Map<String, Long> byCount(Tally tally) {
        Map<String, CountSize> sizes = new HashMap<>();
        tally.cells()
                .forEach((cell, totals) -> sizes.computeIfAbsent(cell.count(), unused -> new CountSize())
                        .add(cell, totals));
        Map<String, Long> cellsByName = new HashMap<>();
        sizes.forEach((count, size) -> cellsByName.put("count " + count, size.cells()));
        for (Breakdown.RuleMinute minute : tally.breakdown().blocked().keySet()) {
            cellsByName.merge("the times of the lines blocked by " + minute.rule(), 1L, Long::sum);
        }
        return cellsByName;
    }

    /** The cells of what one join or one group of limits writes. */
    public static long ofLimits(long shards, long logBytes, long records) {
        return shards * CELLS_PER_SHARD + logBytes / LOG_BYTES_PER_CELL + records;
    }

    /** The size of storing or deleting so many waiting lines. */
    public static long ofWaitingLines(long lines, long storedBytes) {
        return lines + storedBytes / BYTES_PER_CELL;
    }

    public static long ofWaitingClicks(long bytes) {
        return bytes / WAITING_BYTES_PER_CELL;
    }

    /** The size of the commit, or that of the waiting clicks if it is larger. */
    public static long total(Map<String, Long> cellsByName) {
        long waiting = cellsByName.getOrDefault(WAITING_CLICKS, 0L);
        return Math.max(
                waiting,
                cellsByName.values().stream().mapToLong(Long::longValue).sum() - waiting);
    }

    private static final class CountSize {
        private final Set<Long> windows = new HashSet<>();
        private long bytes;

        void add(Cell cell, List<Total> totals) {
            windows.add(cell.window());
            bytes += bytesOfACell(totals.size());
            for (String value : cell.key()) {
                bytes += value.length();
            }
            for (Total total : totals) {
                bytes += total instanceof Sketch sketch ? sketch.bytes() : 0;
            }
        }

        long cells() {
            return (long) windows.size() * CELLS_PER_WINDOW + bytes / BYTES_PER_CELL;
        }
    }
}
