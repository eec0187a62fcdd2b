package dev.clicksieve.engine.keyed;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorts rows that come in long runs, as those of each log are in order already. Neighbouring runs are merged until one is left. */
public final class MergedRuns {
    private final long[] orders;
    private final long[] ties;

    private MergedRuns(long[] orders, long[] ties) {
        this.orders = orders;
        this.ties = ties;
    }

    /** Returns the first so many indexes, by order, then by tie, and then as they were. */
    public static int[] sort(long[] orders, long[] ties, int size) {
        return new MergedRuns(orders, ties).sort(size);
    }

    private int[] sort(int size) {
        int[] sorted = new int[size];
        Arrays.setAll(sorted, row -> row);
        int[] starts = startsOfRuns(size);
        int[] spare = new int[starts.length > 2 ? size : 0];
        for (int width = 1; width < starts.length - 1; width *= 2) {
            for (int run = 0, last = starts.length - 1; run < last; run += 2 * width) {
                merge(
                        sorted,
                        starts[run],
                        starts[Math.min(last, run + width)],
                        starts[Math.min(last, run + 2 * width)],
                        spare);
            }
            int[] merged = spare;
            spare = sorted;
            sorted = merged;
        }
        return sorted;
    }

    /** The last is the end of all rows. */
    private int[] startsOfRuns(int size) {
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int row = 1; row < size; row++) {
            if (comesBefore(row, row - 1)) {
                starts.add(row);
            }
        }
        return starts.add(size).build().toArray();
    }

    private void merge(int[] runs, int from, int middle, int to, int[] merged) {
        for (int at = from, one = from, other = middle; at < to; at++) {
            merged[at] =
                    one == middle || (other < to && comesBefore(runs[other], runs[one])) ? runs[other++] : runs[one++];
        }
    }

    private boolean comesBefore(int row, int other) {
        return orders[row] != orders[other] ? orders[row] < orders[other] : ties[row] < ties[other];
    }
}
