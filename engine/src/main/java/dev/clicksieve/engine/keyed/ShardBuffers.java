package dev.clicksieve.engine.keyed;

import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.bytes.ChunkedBuffer;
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
    private final ChunkedBuffer[] byShard;
    private final int[] sizes;

    /** The rows whose order is not known until the next line has been read. */
    private final List<Unordered> unordered = new ArrayList<>();

    private record Unordered(ByteBuffer chunk, int position) {}

    public ShardBuffers(int shards, boolean isMerged) {
        this.isMerged = isMerged;
        this.byShard = new ChunkedBuffer[shards];
        this.sizes = new int[shards];
        Arrays.setAll(byShard, unused -> new ChunkedBuffer());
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
                unordered.add(new Unordered(out, out.position()));
            }
            out.putLong(order);
        }
        sizes[shard]++;
        return out;
    }

    /** Gives its order to each row that has none yet. */
    public void settle(long order) {
        unordered.forEach(row -> row.chunk.putLong(row.position, order));
        unordered.clear();
    }

    public long bytes() {
        return Arrays.stream(byShard).mapToLong(ChunkedBuffer::size).sum();
    }

    public List<ShardInput> inputs(int part, long digest) {
        return IntStream.range(0, byShard.length)
                .filter(shard -> sizes[shard] > 0)
                .mapToObj(shard -> new ShardInput(part, shard, digest, isMerged, sizes[shard], byShard[shard]))
                .toList();
    }
}
