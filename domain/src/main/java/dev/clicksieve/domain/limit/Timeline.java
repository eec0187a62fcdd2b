package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.domain.limit.Usage.Branch;
import dev.clicksieve.domain.limit.Usage.Times;
import java.util.Arrays;

/**
 * The times of one key's clicks in one window, in order. They are one leaf while they are few. Then they become a tree
 * of pages by time, so a click costs the same however many its key has had, and in whatever order they come.
 */
record Timeline(KeyedState<Usage> pages) {
    private static final int MOST_IN_A_LEAF = 64;
    private static final int CHILD_BITS = Integer.numberOfTrailingZeros(Branch.CHILDREN);

    long size() {
        Usage root = pages.get(KeyedState.FIRST);
        return root instanceof Branch branch ? branch.countBefore(Branch.CHILDREN) : ((Times) root).millis().length;
    }

    /** How many of the times are not later than this one. */
    long countUpTo(long time) {
        long count = 0;
        long page = KeyedState.FIRST;
        while (pages.get(page) instanceof Branch branch) {
            long child = (time - branch.from()) >> branch.shift();
            if (child < 0 || child >= Branch.CHILDREN || branch.shift() == 0 || branch.counts()[(int) child] == 0) {
                return count + branch.countBefore(child + 1);
            }
            count += branch.countBefore(child);
            page = childOf(page, child);
        }
        return count + ((Times) pages.get(page)).countUpTo(time);
    }

    /** The time that has so many before it. */
    long at(long index) {
        long rest = index;
        long page = KeyedState.FIRST;
        while (pages.get(page) instanceof Branch branch) {
            int child = 0;
            while (rest >= branch.counts()[child]) {
                rest -= branch.counts()[child++];
            }
            if (branch.shift() == 0) {
                return branch.startOf(child);
            }
            page = childOf(page, child);
        }
        return ((Times) pages.get(page)).millis()[(int) rest];
    }

    /** Adds a time of the window that has this start and this length, in milliseconds. */
    void add(long time, long windowStart, long windowLength) {
        long from = windowStart;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(windowLength - 1);
        long page = KeyedState.FIRST;
        while (pages.get(page) instanceof Branch branch) {
            int child = (int) ((time - branch.from()) >> branch.shift());
            long[] counts = branch.counts().clone();
            counts[child]++;
            pages.put(page, new Branch(branch.from(), branch.shift(), counts));
            if (branch.shift() == 0) {
                return;
            }
            from = branch.startOf(child);
            bits = branch.shift();
            page = childOf(page, child);
        }
        put(page, ((Times) pages.get(page)).plus(time), from, bits);
    }

    /** Puts the times of a span of two to the power of {@code bits}. A span of a millisecond needs only its count. */
    private void put(long page, Times times, long from, int bits) {
        if (times.millis().length <= MOST_IN_A_LEAF) {
            pages.put(page, times);
            return;
        }
        Branch branch = new Branch(from, Math.max(0, bits - CHILD_BITS), new long[Branch.CHILDREN]);
        for (int child = 0, first = 0, end; child < Branch.CHILDREN; child++, first = end) {
            end = times.countUpTo(branch.startOf(child + 1L) - 1);
            branch.counts()[child] = (long) end - first;
            if (end > first && branch.shift() > 0) {
                Times ofChild = new Times(Arrays.copyOfRange(times.millis(), first, end));
                put(childOf(page, child), ofChild, branch.startOf(child), branch.shift());
            }
        }
        pages.put(page, branch);
    }

    private static long childOf(long page, long child) {
        return page * Branch.CHILDREN + 1 + child;
    }
}
