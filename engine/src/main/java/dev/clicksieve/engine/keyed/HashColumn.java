package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.engine.page.Page;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A hashed key for some rows of a page. */
public final class HashColumn {
    static final int BYTES = 1 + 2 * Long.BYTES;

    /** It is {@link ShardInput#MISSING} for a row without a key. */
    final byte[] shards = new byte[Page.CAPACITY];

    private final long[] highs = new long[Page.CAPACITY];
    private final long[] lows = new long[Page.CAPACITY];

    public void clear(int rows) {
        Arrays.fill(shards, 0, rows, ShardInput.MISSING);
    }

    void set(int row, HashedKey key) {
        shards[row] = (byte) key.shard();
        highs[row] = key.high();
        lows[row] = key.low();
    }

    public HashedKey at(int row) {
        return new HashedKey(shards[row], highs[row], lows[row]);
    }

    boolean has(int row) {
        return shards[row] != ShardInput.MISSING;
    }

    void write(int row, ByteBuffer out) {
        out.put(shards[row]);
        if (has(row)) {
            out.putLong(highs[row]).putLong(lows[row]);
        }
    }
}
