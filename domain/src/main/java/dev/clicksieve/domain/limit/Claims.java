package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.text.Dictionary;
import java.io.Serializable;
import java.util.Arrays;

/** The clicks of one part of a batch that reached the limits, in log order, cut down to what the limits look at. */
public final class Claims implements Serializable {
    static final int NONE = -1;

    /** So many claims take as much room on the driver as one cell. */
    private static final int CLAIMS_PER_CELL = 16;

    final OnLimit[] limits;
    long[] times = new long[64];
    int size;

    /** Of the clicks' offsets, to make sure that the second reading meets the same clicks. */
    long digest;

    private boolean incomplete;

    /** The claims on one limit. A slot is one key in one window. */
    static final class OnLimit implements Serializable {
        /** Each is a window's start as eight bytes, then a key's number as four. */
        final Dictionary slots = new Dictionary();

        final Dictionary keys = new Dictionary();
        final Dictionary suspects = new Dictionary();
        int[] slotOfClaim = new int[64];
        int[] suspectOfClaim = new int[64];
    }

    public Claims(int limitCount) {
        limits = new OnLimit[limitCount];
        Arrays.setAll(limits, unused -> new OnLimit());
    }

    static long digest(long before, long offset) {
        return before * 31 + offset + 1;
    }

    /** The size of the commit that the claims on one limit may make, in cells. */
    public long weight(int limit) {
        OnLimit claims = limits[limit];
        return Math.max(size / CLAIMS_PER_CELL, claims.slots.size() + claims.keys.textBytes() / Cells.BYTES_PER_CELL);
    }

    /** Whether gathering stopped early, because there were too many. */
    public boolean isIncomplete() {
        return incomplete;
    }

    public Claims markedIncomplete() {
        incomplete = true;
        return this;
    }

    /** Adds a claim, whose slots and suspects are still to be set, and returns its number. */
    int add(long time, long offset) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size * 2);
            for (OnLimit limit : limits) {
                limit.slotOfClaim = Arrays.copyOf(limit.slotOfClaim, size * 2);
                limit.suspectOfClaim = Arrays.copyOf(limit.suspectOfClaim, size * 2);
            }
        }
        times[size] = time;
        digest = digest(digest, offset);
        return size++;
    }
}
