package dev.clicksieve.application.evaluation;

import dev.clicksieve.application.Services;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.join.Joining;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.domain.reference.Reference;
import java.util.List;
import java.util.Map;

/** Evaluates the lines of one batch, on a cluster or in the calling thread. It is called on the driver. */
public interface BatchExecutor {
    /**
     * Changes nothing that counts before the batch is committed. Any exception drops the batch.
     *
     * @throws BatchTooLarge if the limits have more to change than one commit may hold
     */
    Executed execute(BatchTask task, LimitStore store);

    /** An executor that works in the calling thread. */
    static BatchExecutor local(Batch<Reference> batch) {
        return Services.load(Provider.class, "engine").executorOf(batch);
    }

    /** What a batch adds to the counts, and what it does to the limits and joins. */
    record Executed(BatchResult result, LimitChanges limits, JoinChanges joins) {}

    /** The keyed state as of the last commit. */
    interface LimitStore {
        /** Whether the pipeline has joins, or lines still wait from when it had some. */
        default boolean isJoined() {
            return false;
        }

        /** It is asked after {@link #merge}, and only if the batch {@link #isJoined}. */
        default Joining joining() {
            throw new UnsupportedOperationException("the batch has no joins");
        }

        Sharding sharding();

        /** Puts all the slices of a batch that merges several logs into order. */
        List<SlicePlace> merge(List<SliceOutline> slices);

        /** The state of these shards, by the rule's name. */
        LimitSnapshot snapshotOf(Map<String, TouchedShards> touched);

        /** What a recount keeps of the runs' decisions in the windows of these shards. */
        default Precedents precedentsOf(Map<String, TouchedShards> touched) {
            return Precedents.NONE;
        }

        /** Takes the size of the batch as far as it is known, and throws {@link BatchTooLarge} if that is too much. */
        void requireRoomFor(Map<String, Long> cellsByName);

        void warn(String sentence);
    }

    /** The engine's entry point. */
    interface Provider {
        BatchExecutor executorOf(Batch<Reference> batch);
    }
}
