package dev.clicksieve.application.cycle;

import dev.clicksieve.application.limit.LimitDecisions;
import dev.clicksieve.application.limit.PartSummary;
import dev.clicksieve.application.limit.ShardProcessor;
import dev.clicksieve.application.limit.ShardResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import java.util.List;

/**
 * Runs a {@link PartProcessor} on every part of one batch, on a cluster or in the calling thread. It is called on the
 * driver. It may run a part or a shard several times, but uses only one result of each. Any exception drops the batch.
 */
public interface BatchExecutor {
    /** Returns the merged result of all parts, for a pipeline without limits. */
    BatchResult results(PartProcessor processor);

    /** Runs {@link PartProcessor#screen} on each part, for a pipeline with limits. */
    ScreenedBatch screen(PartProcessor processor, Sharding sharding);

    /** The parts of a batch between their two halves. Its methods are called in this order. */
    interface ScreenedBatch extends AutoCloseable {
        /** One for each part, in log order. */
        List<PartSummary> summaries();

        /** Judges every shard of one group of limits. It is called once for each group. */
        List<ShardResult> judge(ShardProcessor shards, Notices warnings);

        /** Returns the merged result of all parts, given the decisions for each. */
        BatchResult results(List<LimitDecisions> decisions);

        @Override
        default void close() {}
    }
}
