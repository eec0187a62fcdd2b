package dev.clicksieve.adapters.spark;

import dev.clicksieve.adapters.spark.lines.LocalSlice;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.engine.part.PartExecutor;
import dev.clicksieve.engine.part.PartLines;
import dev.clicksieve.engine.part.PartProcessor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs one batch as Spark jobs, with one part in each partition.
 *
 * @param inputs have been given the references already
 */
record SparkExecutor(JavaRDD<PartInput> inputs, Map<String, DistributedReference> references, ShardPlacement placement)
        implements PartExecutor {
    /**
     * Gives each part its lists and tables. The joins come one after another, because the keys that a part asks one
     * table for may depend on another.
     */
    static JavaRDD<PartInput> withReferences(
            JavaRDD<PartInput> parts, BatchTask task, Map<String, DistributedReference> references) {
        JavaRDD<PartInput> inputs = parts;
        Map<String, DistributedReference.Broadcasted> broadcasts = new HashMap<>();
        for (Map.Entry<String, DistributedReference> reference : references.entrySet()) {
            if (reference.getValue() instanceof JoinedReference joined) {
                inputs = joined.joinInto(
                        withBroadcasts(inputs, Map.copyOf(broadcasts)), reference.getKey(), new PartProcessor(task));
            } else {
                broadcasts.put(reference.getKey(), (DistributedReference.Broadcasted) reference.getValue());
            }
        }
        return withBroadcasts(inputs, broadcasts);
    }

    static JavaRDD<PartInput> partsOf(JavaSparkContext spark, Batch<DistributedReference> batch) {
        UnaryOperator<Slice> sent = spark.isLocal() ? LocalSlice::of : UnaryOperator.identity();
        List<PartInput> inputs = batch.parts().stream()
                .map(part -> new PartInput(
                        part.number(),
                        PartLines.of(part.slices().stream().map(sent).toList())))
                .toList();
        return spark.parallelize(inputs, inputs.size());
    }

    @Override
    public BatchResult results(PartProcessor processor) {
        return merged(
                PartRdds.map(inputs, input -> processor.result(input.number(), input.lines(), input.references())),
                processor.task().maxCells());
    }

    @Override
    public ScreenedBatch screen(PartProcessor processor, Sharding sharding) {
        return new SparkScreenedBatch(this, processor, sharding);
    }

    static BatchResult merged(JavaRDD<BatchResult> results, long maxCells) {
        return Handover.reduce(results, (some, others) -> some.merge(others, maxCells));
    }

    private static JavaRDD<PartInput> withBroadcasts(
            JavaRDD<PartInput> inputs, Map<String, DistributedReference.Broadcasted> broadcasts) {
        return PartRdds.map(inputs, input -> input.with(broadcasts));
    }
}
