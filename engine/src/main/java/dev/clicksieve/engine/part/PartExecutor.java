package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.BatchTooLarge;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.engine.keyed.LimitCoordinator;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.PartPlaces;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.keyed.ShardProcessor;
import dev.clicksieve.engine.keyed.ShardResult;
import java.util.List;

/**
 * Runs a {@link PartProcessor} on every part of one batch, with the keyed stage between a part's two halves. It may run
 * a part or a shard several times, but uses only one result of each.
 */
public interface PartExecutor extends BatchExecutor {
    @Override
    default Executed execute(BatchTask task, LimitStore store) {
        PartProcessor processor = new PartProcessor(task);
        if (task.pipeline().limits().isEmpty()) {
            return new Executed(results(processor), LimitChanges.NONE);
        }
        try (ScreenedBatch screened = screen(processor, store.sharding())) {
            List<SliceOutline> slices = screened.summaries().stream()
                    .flatMap(part -> part.slices().stream())
                    .toList();
            LimitCoordinator limits = new LimitCoordinator(
                    task.pipeline(), screened.summaries(), PartPlaces.of(screened.summaries(), store.merge(slices)));
            store.requireRoomFor(limits.cellsByName());
            if (!screened.summaries().stream().allMatch(PartSummary::isComplete)) {
                throw new BatchTooLarge();
            }
            LimitChanges changes = limits.decide(
                    store.snapshotOf(limits.touched()),
                    store.precedentsOf(limits.touched()),
                    shards -> screened.decide(shards, store::warn));
            store.requireRoomFor(limits.cellsByName());
            return new Executed(screened.results(limits.decisions()), changes);
        }
    }

    /** Returns the merged result of all parts, for a pipeline without limits. */
    BatchResult results(PartProcessor processor);

    /** Runs {@link PartProcessor#screen} on each part, for a pipeline with limits. */
    ScreenedBatch screen(PartProcessor processor, Sharding sharding);

    /** The parts of a batch between their two halves. Its methods are called in this order. */
    interface ScreenedBatch extends AutoCloseable {
        /** One for each part, in log order. */
        List<PartSummary> summaries();

        /** Decides about the clicks in every shard of one group of limits. It is called once for each group. */
        List<ShardResult> decide(ShardProcessor shards, Notices warnings);

        /** Returns the merged result of all parts, given the decisions for each. */
        BatchResult results(List<LimitDecisions> decisions);

        @Override
        default void close() {}
    }
}
