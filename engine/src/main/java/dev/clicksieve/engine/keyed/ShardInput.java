package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.engine.bytes.ChunkedBuffer;
import java.io.Serializable;
import java.util.List;

/**
 * The rows that one part sends to one shard of one keyed stage, in the part's order. Each has the head that {@link
 * ShardBuffers} writes. For a group of limits there follow a bit for each limit for which the click has a key if there are
 * several, its window time and offset in each of {@link #zoneFieldsOf}, and then what the {@link KeyColumns} of each limit write.
 */
public final class ShardInput implements Serializable {
    /** This stands in place of the shard of a key or a value that is missing. */
    public static final byte MISSING = -1;

    public final int part;
    final long digest;
    final boolean isMerged;
    final int size;
    final byte[][] chunks;
    final int[] ends;
    private final int shard;

    /** @param digest of the offsets of all the part's lines */
    ShardInput(int part, int shard, long digest, boolean isMerged, int size, ChunkedBuffer rows) {
        this.part = part;
        this.shard = shard;
        this.digest = digest;
        this.isMerged = isMerged;
        this.size = size;
        this.chunks = rows.chunks();
        this.ends = rows.ends();
    }

    /** It is 0 for every click of a group that is not {@link Sharding#isParallel}. */
    public int shard() {
        return shard;
    }

    /** The different zones of a pipeline's limits that are fields. */
    static List<WindowZone> zoneFieldsOf(Pipeline pipeline) {
        return pipeline.limits().stream()
                .map(Limit::zone)
                .filter(zone -> zone.field().isPresent())
                .distinct()
                .toList();
    }

    /** Whether each click carries its key as text, for a ban or a budget. */
    static boolean needsText(Limit limit) {
        return limit.bans() || limit.keepsSpend();
    }
}
