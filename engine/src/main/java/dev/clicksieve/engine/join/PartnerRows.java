package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Partners;
import dev.clicksieve.engine.keyed.ShardBuffers;
import dev.clicksieve.engine.keyed.WindowShards;
import java.nio.ByteBuffer;

/**
 * Writes the rows that a part or the driver sends to the shards of one join, and notes which shards those need. Behind its
 * head, a row has its key and the line's id. A partner then has its fields after their length, and a question has the
 * complement of its index. One of the driver's ends with the time at which its line was read. {@link PartnerShard} reads that.
 */
final class PartnerRows {

    private static final int BYTES = 3 * Long.BYTES + Integer.BYTES;

    final ShardBuffers buffers;

    private final Join join;
    private final WindowShards touched = new WindowShards();

    PartnerRows(Join join, Sharding sharding, boolean isMerged) {
        this.join = join;
        this.buffers = new ShardBuffers(sharding.shards(), isMerged);
    }

    /** @param id as {@link Partner#line} has it */
    void addPartner(int row, long order, long millis, HashedKey key, long id, byte[] fields) {
        touched.add(join.windowOf(millis), key.shard());
        buffers.add(key.shard(), row, millis, order, BYTES + fields.length)
                .putLong(key.high())
                .putLong(key.low())
                .putLong(id)
                .putInt(fields.length)
                .put(fields);
    }

    /** Returns a buffer with room for the time of reading. */
    ByteBuffer addQuestion(int row, long order, HeldLine line, int question) {
        HashedKey key = line.key();
        long first = join.windowOf(join.earliestFor(line.millis()));
        for (int nth = Partners.windowsFor(join, line.millis()) - 1; nth >= 0; nth--) {
            touched.add(first + nth * join.windowSeconds(), key.shard());
        }
        return buffers.add(key.shard(), row, line.millis(), order, BYTES + Long.BYTES)
                .putLong(key.high())
                .putLong(key.low())
                .putLong(line.id())
                .putInt(~question);
    }

    TouchedShards touched() {
        return touched.touched(0);
    }
}
