package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A moment in the merged order of a batch: a line that is read, or one that goes on after it has waited.
 *
 * @param slot as {@link PartPlaces} numbers them
 * @param steps what has happened in that slot up to here; each line goes on because of the one before it
 */
record Position(long order, int slot, List<Step> steps) implements Comparable<Position> {
    static final Position START = new Position(MergeOrder.FIRST, -1, List.of());

    /** Lines that a partner wakes go first, and within each kind they go by their times. */
    private static final Comparator<Step> STEPS = Comparator.comparing(Step::isSettled)
            .thenComparingLong(Step::millis)
            .thenComparingInt(Step::join)
            .thenComparingLong(Step::number);

    /** One waiting line that goes on. */
    record Step(boolean isSettled, long millis, int join, long number) {
        Step(boolean isSettled, WaitingLine line) {
            this(isSettled, line.millis(), line.line().join(), line.number());
        }
    }

    static Position of(long order, long tie) {
        return new Position(order, PartPlaces.slotOf(tie), List.of());
    }

    /** Where a line goes on whose partner has come here. */
    Position waking(WaitingLine line) {
        return new Position(
                order,
                slot,
                Stream.concat(steps.stream(), Stream.of(new Step(false, line))).toList());
    }

    /** Where a line settles that is free to from here on. It goes before the lines of later times that have not yet gone. */
    Position settling(WaitingLine line) {
        Step step = new Step(true, line);
        Stream<Step> before = steps.stream().takeWhile(earlier -> STEPS.compare(earlier, step) > 0);
        return new Position(order, slot, Stream.concat(before, Stream.of(step)).toList());
    }

    /** The ties that sort these positions as they compare, given their orders. */
    static long[] tiesOf(List<Position> all) {
        long[] ties = all.stream()
                .mapToLong(position -> PartPlaces.tieOf(position.slot, 0))
                .toArray();
        List<Integer> ranked = IntStream.range(0, ties.length)
                .filter(index -> !all.get(index).steps.isEmpty())
                .boxed()
                .sorted(Comparator.comparing(all::get))
                .toList();
        for (int rank = 0; rank < ranked.size(); rank++) {
            ties[ranked.get(rank)] += rank + 1;
        }
        return ties;
    }

    @Override
    public int compareTo(Position other) {
        int result = order != other.order ? Long.compare(order, other.order) : Integer.compare(slot, other.slot);
        for (int i = 0; result == 0 && i < Math.min(steps.size(), other.steps.size()); i++) {
            result = STEPS.compare(steps.get(i), other.steps.get(i));
        }
        return result != 0 ? result : Integer.compare(steps.size(), other.steps.size());
    }
}
