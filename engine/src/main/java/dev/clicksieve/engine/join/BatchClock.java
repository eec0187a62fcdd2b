package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.keyed.MergedRuns;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Says where in a batch a waiting line may settle. That is before a line, or at the end of a round whose logs have caught
 * up, and {@link Tick} says whether it does.
 */
final class BatchClock {
    private final RoundTicks ticks;
    private final LineRuns runs;

    /** The runs in the merged order. The trees have a value for each of these. */
    private final int[] sorted;

    private final MaxTree passed;
    private final MaxTree passedSinceReading;

    BatchClock(List<JoinSummary> parts, List<PartPlaces.OfSlices> places, RoundTicks ticks) {
        this.ticks = ticks;
        this.runs = new LineRuns(parts, places);
        int ofLines = runs.size;
        List<Tick> ends =
                addEnds(places.stream().mapToInt(PartPlaces.OfSlices::rows).sum());
        this.sorted = MergedRuns.sort(runs.orders, runs.firsts, runs.size);
        long[] times = new long[sorted.length];
        long[] readings = new long[sorted.length];
        for (int i = 0; i < sorted.length; i++) {
            boolean isEnd = sorted[i] >= ofLines;
            Tick tick = isEnd
                    ? ends.get(sorted[i] - ofLines)
                    : ticks.settlingOf(runs.orders[sorted[i]]).tick();
            times[i] = tick.passedAt(isEnd ? Tick.NO_NEXT_LINE : millisOf(i));
            readings[i] = tick.passedSinceReading();
        }
        this.passed = new MaxTree(times);
        this.passedSinceReading = new MaxTree(readings);
    }

    /** The tick of the round that has read a line. */
    Tick tickAt(Position line) {
        return ticks.settlingOf(line.order()).tick();
    }

    /** Where a line settles if nothing keeps it after this position, or null if that is not in this batch. */
    @Nullable
    Position settlingOf(WaitingLine line, Duration wait, Position from) {
        int index = firstFrom(from);
        // Both waits must be over in one run, so the two searches take turns until they agree.
        for (int before = -1; index != before && index < sorted.length; ) {
            before = passed.firstAbove(index, line.millis() + wait.toMillis());
            index = passedSinceReading.firstAbove(before, line.waitsFrom() + wait.toMillis());
        }
        if (index == sorted.length) {
            return null;
        }
        long order = runs.orders[sorted[index]];
        // The even slots lie before the lines, and only there does a line settle.
        int first = 2 * (int) runs.firsts[sorted[index]];
        int slot = order == from.order() ? Math.max(first, from.slot() + (from.slot() & 1)) : first;
        return (order == from.order() && slot == from.slot() ? from : new Position(order, slot, List.of()))
                .settling(line);
    }

    /** The time of the first line that has one. */
    OptionalLong firstMillis() {
        return timesOfLines(IntStream.range(0, sorted.length))
                .filter(millis -> millis > MergeOrder.millisOf(0))
                .findFirst();
    }

    /** As {@link Round.Settling} has it. */
    long lastMillis() {
        return timesOfLines(IntStream.iterate(sorted.length - 1, i -> i >= 0, i -> i - 1))
                .findFirst()
                .orElse(Round.Settling.NO_LAST_LINE);
    }

    private LongStream timesOfLines(IntStream indexes) {
        return indexes.mapToLong(i -> runs.keys[sorted[i]])
                .filter(key -> key != LineRuns.NO_LINE)
                .map(MergeOrder::millisOf);
    }

    /** Each end gets the number of a line that the batch does not have. It returns their ticks. */
    private List<Tick> addEnds(int lines) {
        List<Tick> ends = new ArrayList<>();
        for (int round = -1; round < ticks.rounds().size(); round++) {
            for (Tick tick :
                    round < 0 ? ticks.before() : ticks.rounds().get(round).all()) {
                runs.add(MergeOrder.endOf(round), lines + ends.size(), lines + ends.size(), LineRuns.NO_LINE);
                ends.add(tick);
            }
        }
        return ends;
    }

    /** A recount does not read the line that a round's last one was sorted by, so it goes by the record. */
    private long millisOf(int index) {
        int run = sorted[index];
        boolean endsRound = runs.firsts[run] == runs.lasts[run]
                && (index + 1 == sorted.length || runs.keys[sorted[index + 1]] == LineRuns.NO_LINE);
        return Math.min(
                MergeOrder.millisOf(runs.keys[run]),
                endsRound ? ticks.settlingOf(runs.orders[run]).lastMillis() : Long.MAX_VALUE);
    }

    /** The first run that has a line, before which a line can settle, that is not before this position. */
    private int firstFrom(Position from) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int run = sorted[middle];
            if (runs.orders[run] != from.order()
                    ? runs.orders[run] < from.order()
                    : 2 * runs.lasts[run] < from.slot()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
