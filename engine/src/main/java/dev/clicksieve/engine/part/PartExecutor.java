package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardWork;
import java.io.Serializable;
import java.util.List;

/**
 * Runs a {@link PartProcessor} on every part of one batch, with the keyed stages between a part's two halves. It may run
 * a part or a shard several times, but uses only one result of each.
 */
public interface PartExecutor extends BatchExecutor {
    @Override
    default Executed execute(BatchTask task, LimitStore store) {
        PartProcessor processor = new PartProcessor(task);
        if (task.pipeline().keyedRules().isEmpty() && !store.isJoined()) {
            return new Executed(results(processor), LimitChanges.NONE, JoinChanges.NONE);
        }
        try (ScreenedBatch screened = screen(processor, store.sharding())) {
            return new KeyedStages(task.pipeline(), screened, store).run();
        }
    }

    /** Returns the merged result of all parts, for a pipeline without limits or joins. */
    BatchResult results(PartProcessor processor);

    /** Runs {@link PartProcessor#screen} on each part. */
    ScreenedBatch screen(PartProcessor processor, Sharding sharding);

    /** The parts of a batch between their two halves. */
    interface ScreenedBatch extends AutoCloseable {
        /** One for each part so far. Those that the batch has read come first, in log order. */
        List<JoinSummary> summaries();

        /** Screens further parts. */
        void add(List<PartLines> released);

        /** Screens one further part for each that the batch has read, of its {@link ScreenedPart#linesGiven} these answers. */
        void addAnswered(List<Answers> ofEachPart);

        /** Runs one keyed stage on all its shards, with the rows of all parts so far and those of the driver. */
        <R extends Serializable> List<R> decide(ShardWork<R> shards, List<ShardInput> ofDriver, Notices warnings);

        /** Returns the merged result of all parts, given the decisions for each. It is called last. */
        BatchResult results(List<LimitDecisions> decisions);

        @Override
        default void close() {}
    }
}
