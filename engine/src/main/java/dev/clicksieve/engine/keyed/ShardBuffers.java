package dev.clicksieve.engine.keyed;

import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gathers the rows that one part sends to the shards of one keyed stage. Each row begins with its number in the part, its
 * time and, if the batch is merged, its order. {@link ShardRows} reads that.
 */
public final class ShardBuffers {
    private static final int HEAD_BYTES = Integer.BYTES + 2 * Long.BYTES;

    private final boolean isMerged;
    private final GrowingBuffer[] byShard;
    private final int[] sizes;

    /** The rows whose order is not known until the next line has been read. */
    private final List<Unordered> unordered = new ArrayList<>();

    private record Unordered(int shard, int position) {}

    public ShardBuffers(int shards, boolean isMerged) {
        this.isMerged = isMerged;
        this.byShard = new GrowingBuffer[shards];
        this.sizes = new int[shards];
        Arrays.setAll(byShard, unused -> new GrowingBuffer());
    }

    /**
     * Begins a row, and returns a buffer with room for so many more bytes of it.
     *
     * @param order the highest key in its slice so far, or {@link MergeOrder#NEVER} if that is not known yet
     */
    public ByteBuffer add(int shard, int row, long millis, long order, int mostBytes) {
        ByteBuffer out =
                byShard[shard].withRoom(HEAD_BYTES + mostBytes).putInt(row).putLong(millis);
        if (isMerged) {
            if (order == MergeOrder.NEVER) {
                unordered.add(new Unordered(shard, out.position()));
            }
            out.putLong(order);
        }
        sizes[shard]++;
        return out;
    }

    /** Gives its order to each row that has none yet. */
    public void settle(long order) {
        unordered.forEach(row -> byShard[row.shard].withRoom(0).putLong(row.position, order));
        unordered.clear();
    }

    public long bytes() {
        return Arrays.stream(byShard).mapToLong(GrowingBuffer::size).sum();
    }

    public List<ShardInput> inputs(int part, long digest) {
        return IntStream.range(0, byShard.length)
                .filter(shard -> sizes[shard] > 0)
                .mapToObj(
                        shard -> new ShardInput(part, shard, digest, isMerged, sizes[shard], byShard[shard].toArray()))
                .toList();
    }
}
