package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.order.SlicePlace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where the rows of one part stand in the merged order of a batch. They are sorted by an order, and then by a tie.
 *
 * <p>The lines that a batch reads are numbered by the names of their logs, and then as they were planned. Line N has the
 * slot 2N + 1, which leaves the even slots for what happens between lines. A tie has a slot in its high half, and in its
 * low half the rank among the rows of that slot.
 */
public sealed interface PartPlaces extends Serializable {
    /** As in {@link PartSummary}. */
    long digest();

    /** One for each slice, or none if the part is not merged. */
    List<SlicePlace> slices();

    Cursor cursor();

    /** Goes through some rows in ascending order. */
    abstract class Cursor {
        public long order;
        public long tie;

        /**
         * Returns whether the batch takes the row.
         *
         * @param highestInSlice as {@link SlicePlace#orderOf} takes it
         */
        public abstract boolean moveTo(int row, long highestInSlice);
    }

    static long tieOf(int slot, int rank) {
        return (long) slot << Integer.SIZE | rank;
    }

    static int slotOf(long tie) {
        return (int) (tie >> Integer.SIZE);
    }

    /** Takes one place for each slice of all parts, or none if the batch is not merged. */
    static List<OfSlices> of(List<PartSummary> parts, List<SlicePlace> places) {
        @SuppressWarnings("ArrayRecordComponent") // They are only sorted.
        record Stretch(int rank, int rows, int[] firstLines, int index) {}
        Iterator<SlicePlace> inOrder = places.iterator();
        List<OfSlices> all = new ArrayList<>();
        List<Stretch> stretches = new ArrayList<>();
        for (PartSummary part : parts) {
            List<SlicePlace> own =
                    Stream.generate(inOrder::next).limit(part.slices().size()).toList();
            OfSlices next = new OfSlices(part.digest(), part.rows(), own, new int[Math.max(1, own.size())]);
            for (int slice = 0; slice < next.firstLines.length; slice++) {
                stretches.add(new Stretch(
                        next.placeOf(slice).rank(),
                        next.endOf(slice) - next.placeOf(slice).firstRow(),
                        next.firstLines,
                        slice));
            }
            all.add(next);
        }
        stretches.sort(Comparator.comparingInt(Stretch::rank));
        int lines = 0;
        for (Stretch stretch : stretches) {
            stretch.firstLines[stretch.index] = lines;
            lines += stretch.rows;
        }
        return all;
    }

    /** The places of a part's slices, and the number of each slice's first line in the batch. */
    @SuppressWarnings("ArrayRecordComponent") // Places are never compared.
    record OfSlices(long digest, int rows, List<SlicePlace> slices, int[] firstLines) implements PartPlaces {
        /** The row after a slice. */
        public int endOf(int slice) {
            return slice + 1 < slices.size() ? slices.get(slice + 1).firstRow() : rows;
        }

        @Override
        public Cursor cursor() {
            return new Cursor() {
                private int slice;

                @Override
                public boolean moveTo(int row, long highestInSlice) {
                    while (row >= endOf(slice)) {
                        slice++;
                    }
                    SlicePlace place = placeOf(slice);
                    order = place.orderOf(highestInSlice);
                    tie = tieOf(2 * (firstLines[slice] + row - place.firstRow()) + 1, 0);
                    return place.takes(order);
                }
            };
        }

        private SlicePlace placeOf(int slice) {
            return slices.isEmpty() ? SlicePlace.AS_PLANNED : slices.get(slice);
        }
    }

    /** The driver gives each row its place, as for lines that a join has released. */
    @SuppressWarnings("ArrayRecordComponent") // Places are never compared.
    record OfRows(long digest, long[] orders, long[] ties) implements PartPlaces {
        @Override
        public List<SlicePlace> slices() {
            return List.of();
        }

        @Override
        public Cursor cursor() {
            return new Cursor() {
                @Override
                public boolean moveTo(int row, long highestInSlice) {
                    order = orders[row];
                    tie = ties[row];
                    return true;
                }
            };
        }
    }
}
