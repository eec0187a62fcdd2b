package dev.clicksieve.engine.join;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines that a batch takes, as runs of neighbours with one key, and the ends of its rounds as runs without a line. */
final class LineRuns {
    static final long NO_LINE = MergeOrder.NEVER;

    long[] orders = new long[16];

    /** The number in the batch of each run's first line. */
    long[] firsts = new long[16];

    long[] lasts = new long[16];
    long[] keys = new long[16];
    int size;

    /** A slice that has lines. */
    @SuppressWarnings("ArrayRecordComponent") // Slices are never compared.
    private record OfSlice(SliceOutline outline, SlicePlace place, long[] keys, int firstLine, int endRow) {
        int lineOf(long row) {
            return (int) (firstLine + row - place.firstRow());
        }
    }

    LineRuns(List<JoinSummary> parts, List<PartPlaces.OfSlices> places) {
        List<OfSlice> slices = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            PartPlaces.OfSlices own = places.get(part);
            for (int i = 0; i < own.slices().size(); i++) {
                slices.add(new OfSlice(
                        parts.get(part).part().slices().get(i),
                        own.slices().get(i),
                        parts.get(part).keys().get(i),
                        own.firstLines()[i],
                        own.endOf(i)));
            }
        }
        slices.removeIf(slice -> slice.keys.length == 0);
        slices.sort(Comparator.comparingInt(OfSlice::firstLine));
        for (int i = 0; i < slices.size(); i++) {
            boolean goesOn = i + 1 < slices.size()
                    && slices.get(i + 1).place.rank() == slices.get(i).place.rank();
            add(slices.get(i), goesOn ? slices.get(i + 1).outline.first() : null);
        }
    }

    void add(long order, int first, int last, long key) {
        if (size == orders.length) {
            orders = Arrays.copyOf(orders, 2 * size);
            firsts = Arrays.copyOf(firsts, 2 * size);
            lasts = Arrays.copyOf(lasts, 2 * size);
            keys = Arrays.copyOf(keys, 2 * size);
        }
        orders[size] = order;
        firsts[size] = first;
        lasts[size] = last;
        keys[size++] = key;
    }

    private void add(OfSlice slice, SliceOutline.@Nullable Line next) {
        long[] changes = slice.keys;
        long highest = MergeOrder.FIRST;
        for (int at = 0; at < changes.length; at += 2) {
            boolean isLast = at + 1 == changes.length;
            long key = isLast ? requireNonNull(slice.outline.last()).keyBefore(next) : changes[at + 1];
            highest = isLast ? MergeOrder.NEVER : Math.max(highest, key);
            long order = slice.place.orderOf(highest);
            if (slice.place.takes(order) && key != MergeOrder.NEVER) {
                add(order, slice.lineOf(changes[at]), slice.lineOf(isLast ? slice.endRow : changes[at + 2]) - 1, key);
            }
        }
    }
}
