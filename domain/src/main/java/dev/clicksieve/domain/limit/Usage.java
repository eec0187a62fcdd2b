package dev.clicksieve.domain.limit;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of what one key has used of its allowance in one window. Each kind of limit has its own kind of usage. */
public sealed interface Usage {
    /**
     * The usage of a limit on the clicks in a window.
     *
     * @param isExceeded whether a click has been blocked since the last one passed
     */
    record Clicks(long passed, boolean isExceeded) implements Usage {
        public static final Clicks NONE = new Clicks(0, false);
    }

    /**
     * The usage of a budget.
     *
     * @param exceededMaxes the latest values of {@link Demand#maxText} under which a click has been blocked, and
     *     after {@link #WARNING} those under which the budget has warned
     */
    record Spend(BigDecimal sum, List<String> exceededMaxes, Trail ofPriced, Trail ofFree) implements Usage {
        public static final Spend NONE = new Spend(BigDecimal.ZERO, List.of(), Trail.NONE, Trail.NONE);

        static final String WARNING = "w";
        private static final int MOST_MAXES = 100;

        public Spend plus(BigDecimal amount) {
            return new Spend(sum.add(amount), exceededMaxes, ofPriced, ofFree);
        }

        Spend exceeding(String max) {
            Stream<String> kept = exceededMaxes.stream().skip(Math.max(0, exceededMaxes.size() + 1 - MOST_MAXES));
            return new Spend(sum, Stream.concat(kept, Stream.of(max)).toList(), ofPriced, ofFree);
        }

        Trail trailOf(boolean isFree) {
            return isFree ? ofFree : ofPriced;
        }

        Spend with(boolean isFree, Trail trail) {
            return new Spend(sum, exceededMaxes, isFree ? ofPriced : trail, isFree ? trail : ofFree);
        }
    }

    /** A leaf of a {@link Timeline}: times in epoch milliseconds, in ascending order. Nobody changes the array. */
    @SuppressWarnings("ArrayRecordComponent") // Equality is defined below.
    record Times(long[] millis) implements Usage {
        public static final Times NONE = new Times(new long[0]);

        /** How many of the times are not later than this one. */
        int countUpTo(long time) {
            int low = 0;
            for (int high = millis.length; low < high; ) {
                int middle = (low + high) >>> 1;
                if (millis[middle] <= time) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        Times plus(long time) {
            int place = countUpTo(time);
            long[] more = Arrays.copyOf(millis, millis.length + 1);
            System.arraycopy(millis, place, more, place + 1, millis.length - place);
            more[place] = time;
            return new Times(more);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Times times && Arrays.equals(millis, times.millis);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(millis);
        }
    }

    /**
     * An inner page of a {@link Timeline}: how many times lie in each of sixteen equal spans. Nobody changes the array.
     *
     * @param from the start of the first span, in epoch milliseconds
     * @param shift each span is two to this power milliseconds long
     */
    @SuppressWarnings("ArrayRecordComponent") // Branches are never compared.
    record Branch(long from, int shift, long[] counts) implements Usage {
        public static final int CHILDREN = 16;

        /** How many times lie in the spans before this one. */
        long countBefore(long child) {
            long count = 0;
            for (int i = 0; i < Math.min(child, CHILDREN); i++) {
                count += counts[i];
            }
            return count;
        }

        long startOf(long child) {
            return from + (child << shift);
        }
    }
}
