package dev.clicksieve.engine.keyed;

import dev.clicksieve.engine.bytes.GrowingBuffer;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The rows of one shard that the batch takes, by column. They are numbered as they were planned, and {@link
 * #inMergedOrder} gives the order in which they are decided.
 */
public final class ShardRows {
    public final int[] parts;
    public final int[] rows;
    public final long[] millis;
    public final long[] orders;
    public final long[] ties;
    public int size;

    /** Reads what a row has behind its head. */
    @FunctionalInterface
    public interface Body {
        /** Returns whether the row is kept. Otherwise its number is used again. */
        boolean read(ByteBuffer in, int number, boolean isTaken);
    }

    public ShardRows(List<ShardInput> inputs) {
        int most = mostIn(inputs);
        this.parts = new int[most];
        this.rows = new int[most];
        this.millis = new long[most];
        this.orders = new long[most];
        this.ties = new long[most];
    }

    public static int mostIn(List<ShardInput> inputs) {
        return inputs.stream().mapToInt(input -> input.size).sum();
    }

    public void read(ShardInput input, PartPlaces places, Body body) {
        LimitDecisions.requireSameRows(input.digest == places.digest());
        PartPlaces.Cursor place = places.cursor();
        for (int chunk = 0; chunk < input.chunks.length; chunk++) {
            for (ByteBuffer in = GrowingBuffer.wrap(input.chunks[chunk]).limit(input.ends[chunk]);
                    in.hasRemaining(); ) {
                parts[size] = input.part;
                rows[size] = in.getInt();
                millis[size] = in.getLong();
                boolean isTaken = place.moveTo(rows[size], input.isMerged ? in.getLong() : 0);
                orders[size] = place.order;
                ties[size] = place.tie;
                size += body.read(in, size, isTaken) ? 1 : 0;
            }
        }
    }

    public int[] inMergedOrder() {
        return MergedRuns.sort(orders, ties, size);
    }
}
