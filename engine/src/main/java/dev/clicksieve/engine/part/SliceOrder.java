package dev.clicksieve.engine.part;

import dev.clicksieve.application.order.Rest;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys by which the lines of one slice are merged with those of other logs. It keeps only the steps, at which the
 * highest key so far rises, as a batch can end only there. The lines of one message count as one.
 */
final class SliceOrder implements Serializable {
    /** A step is its key, its row, its offset, and how many lines lie before it. */
    private static final int STEP = 4;

    private final long start;
    private final int firstRow;
    private final transient Rounds.Cursor rounds;
    private long[] steps = new long[2 * STEP];

    /** Where the last line stands, as a step whose key is not known yet. */
    private int last;

    private int lastRound;
    private long lastMillis;

    private long highest = MergeOrder.FIRST;
    private SliceOutline.@Nullable Line first;

    /** The row and the key wherever the key changes. It is null unless the pipeline has joins. */
    private final transient LongStream.@Nullable Builder keys;

    private long lastKey = MergeOrder.FIRST;

    /** Where a batch ends in a slice. */
    record Cut(int row, long linesBefore, Rest rest) {}

    SliceOrder(Slice slice, int firstRow, Rounds rounds, boolean notesKeys) {
        this.keys = notesKeys ? LongStream.builder() : null;
        this.start = slice.offset();
        this.firstRow = firstRow;
        this.rounds = rounds.of(slice.log());
    }

    /**
     * Takes a page. Returns the order of the last line of the earlier pages, or {@link MergeOrder#NEVER} if this page has
     * no further line.
     *
     * @param millis the time of each row, or {@link MergeOrder#NO_TIME}
     * @param orders gets the highest key up to each row, and {@link MergeOrder#NEVER} for the last line
     */
    long add(Page page, long[] millis, int pageRow, long[] orders) {
        long settled = MergeOrder.NEVER;
        int unordered = 0;
        for (int row = 0; row < page.size(); row++) {
            if (page.fates[row] != Fates.NO_RECORD && (first == null || page.offset(row) != steps[last + 2])) {
                addLine(page, row, pageRow, millis[row]);
                settled = settled == MergeOrder.NEVER ? highest : settled;
                while (unordered < row) {
                    orders[unordered++] = highest;
                }
            }
        }
        Arrays.fill(orders, unordered, page.size(), MergeOrder.NEVER);
        return settled;
    }

    SliceOutline outline() {
        return new SliceOutline(
                firstRow, first, highest, first == null ? null : new SliceOutline.Line(lastRound, lastMillis));
    }

    /** As {@code JoinSummary.keys} has them. Call it once, after the last page. */
    long[] keys() {
        return keys == null || first == null
                ? new long[0]
                : keys.add(steps[last + 1]).build().toArray();
    }

    /** Returns nothing if the batch takes the whole slice. */
    Optional<Cut> cutAt(SlicePlace place) {
        if (first == null) {
            return Optional.of(new Cut(firstRow, 0, new Rest(start, MergeOrder.FIRST)))
                    .filter(unused -> !place.takes(place.floor()));
        }
        for (int step = 0; step <= last; step += STEP) {
            long order = place.orderOf(step == last ? MergeOrder.NEVER : steps[step]);
            if (!place.takes(order)) {
                Rest rest = new Rest(
                        step == 0 ? start : steps[step + 2], order == MergeOrder.NEVER ? MergeOrder.FIRST : order);
                return Optional.of(
                        step == 0 ? new Cut(firstRow, 0, rest) : new Cut((int) steps[step + 1], steps[step + 3], rest));
            }
        }
        return Optional.empty();
    }

    long bytes() {
        return (long) steps.length * Long.BYTES;
    }

    private void addLine(Page page, int row, int pageRow, long millis) {
        int round = rounds.roundAt(page.offset(row));
        if (first == null) {
            first = new SliceOutline.Line(round, millis);
        } else {
            long key = MergeOrder.keyOf(lastRound, lastMillis, round == lastRound ? millis : MergeOrder.NO_TIME);
            if (keys != null && key != lastKey) {
                keys.add(steps[last + 1]).add(key);
                lastKey = key;
            }
            if (key > highest) {
                highest = key;
                steps[last] = key;
                last += STEP;
                steps = last < steps.length ? steps : Arrays.copyOf(steps, 2 * last);
            }
        }
        steps[last + 1] = (long) pageRow + row;
        steps[last + 2] = page.offset(row);
        steps[last + 3] = page.linesBefore(row);
        lastMillis = millis;
        lastRound = round;
    }
}
