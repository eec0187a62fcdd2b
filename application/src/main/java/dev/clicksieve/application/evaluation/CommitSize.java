package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.sieve.Tally;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Measures a commit in cells. A cell is one value in the store, and a large value counts as several. */
public final class CommitSize {
    /** The most cells in one commit, which bounds the driver's memory and the time for which the store is blocked. */
    public static final long MAX_CELLS = 250_000;

    public static final int BYTES_PER_CELL = 256;

    /** A window is a hash of its own in the store, which costs about as much as this many cells. */
    public static final int CELLS_PER_WINDOW = 8;

    /** This many clicks that wait for the limits take as much of the driver's memory as one cell. */
    private static final int LIMITED_CLICKS_PER_CELL = 16;

    private CommitSize() {}

    /** The cells of each count, under a name such as {@code count trend}. */
    public static Map<String, Long> byCount(Tally tally) {
        Map<String, Long> bytes = new HashMap<>();
        Set<Cell> windows = new HashSet<>();
        tally.cells().forEach((cell, totals) -> {
            long cells = totals.size()
                    + (windows.add(new Cell(cell.count(), cell.window(), List.of())) ? CELLS_PER_WINDOW : 0L);
            long sketchBytes = totals.stream()
                    .mapToLong(total -> total instanceof Sketch sketch ? sketch.bytes() : 0)
                    .sum();
            bytes.merge(cell.count(), cells * BYTES_PER_CELL + lengthOf(cell.key()) + sketchBytes, Long::sum);
        });
        return bytes.entrySet().stream()
                .collect(Collectors.toMap(
                        count -> "count " + count.getKey(), count -> count.getValue() / BYTES_PER_CELL));
    }

    /** The cells of one limit, from its distinct keys, their total length, and the number of clicks that have them. */
    public static long ofLimit(long keys, long length, long clicks) {
        return Math.max(clicks / LIMITED_CLICKS_PER_CELL, keys + length / BYTES_PER_CELL);
    }

    public static long total(Map<String, Long> cellsByName) {
        return cellsByName.values().stream().mapToLong(Long::longValue).sum();
    }

    public static long lengthOf(List<String> key) {
        long length = 0;
        for (String value : key) {
            length += value.length();
        }
        return length;
    }
}
