package dev.clicksieve.engine.keyed;

import dev.clicksieve.domain.order.MergeOrder;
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
    private final ByteBuffer[] byShard;
    private final int[] sizes;

    /** The rows whose order is not known until the next line has been read. */
    private final List<Unordered> unordered = new ArrayList<>();

    private record Unordered(int shard, int position) {}

    public ShardBuffers(int shards, boolean isMerged) {
        this.isMerged = isMerged;
        this.byShard = new ByteBuffer[shards];
        this.sizes = new int[shards];
        Arrays.setAll(byShard, unused -> ShardInput.wrap(new byte[0]));
    }

    /**
     * Begins a row, and returns a buffer with room for so many more bytes of it.
     *
     * @param order the highest key in its slice so far, or {@link MergeOrder#NEVER} if that is not known yet
     */
    public ByteBuffer add(int shard, int row, long millis, long order, int mostBytes) {
        ByteBuffer out = withRoom(shard, HEAD_BYTES + mostBytes).putInt(row).putLong(millis);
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
        unordered.forEach(row -> byShard[row.shard].putLong(row.position, order));
        unordered.clear();
    }

    public long bytes() {
        return Arrays.stream(byShard).mapToLong(ByteBuffer::position).sum();
    }

    public List<ShardInput> inputs(int part, long digest) {
        return IntStream.range(0, byShard.length)
                .filter(shard -> sizes[shard] > 0)
                .mapToObj(shard -> new ShardInput(
                        part,
                        shard,
                        digest,
                        isMerged,
                        sizes[shard],
                        Arrays.copyOf(byShard[shard].array(), byShard[shard].position())))
                .toList();
    }

    private ByteBuffer withRoom(int shard, int more) {
        ByteBuffer out = byShard[shard];
        if (out.remaining() < more) {
            byShard[shard] = ShardInput.wrap(new byte[Math.toIntExact((out.position() + more) * 2L)])
                    .put(out.flip());
        }
        return byShard[shard];
    }
}
