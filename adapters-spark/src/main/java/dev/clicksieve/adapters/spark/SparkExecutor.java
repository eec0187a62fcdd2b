package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.BatchExecutor;
import dev.clicksieve.application.cycle.BatchResult;
import dev.clicksieve.application.cycle.LimitDecisions;
import dev.clicksieve.application.cycle.PartProcessor;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.limit.LimitedClick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs one batch as Spark jobs, with one part in each partition. */
record SparkExecutor(JavaRDD<KryoSafe<PartInput>> inputs) implements BatchExecutor {
    /**
     * Gives each part its lists and tables. The joins come one after another, because the keys that a part asks one
     * table for may depend on another.
     */
    static JavaRDD<KryoSafe<PartInput>> withReferences(
            JavaRDD<KryoSafe<PartInput>> parts, PartProcessor processor, Map<String, DistributedReference> references) {
        JavaRDD<KryoSafe<PartInput>> inputs = parts;
        Map<String, DistributedReference.Broadcasted> broadcasts = new HashMap<>();
        for (Map.Entry<String, DistributedReference> reference : references.entrySet()) {
            if (reference.getValue() instanceof JoinedReference joined) {
                inputs = joined.joinInto(withBroadcasts(inputs, Map.copyOf(broadcasts)), reference.getKey(), processor);
            } else {
                broadcasts.put(reference.getKey(), (DistributedReference.Broadcasted) reference.getValue());
            }
        }
        return withBroadcasts(inputs, broadcasts);
    }

    static <T> JavaRDD<KryoSafe<T>> onePerPartition(JavaSparkContext spark, List<T> values) {
        return spark.parallelize(values.stream().map(KryoSafe::new).toList(), values.size());
    }

    @Override
    public List<Packed<List<LimitedClick>>> limitKeys(PartProcessor processor) {
        return inputs.map(input -> new KryoSafe<>(input.value().limitKeys(processor))).collect().stream()
                .map(KryoSafe::value)
                .toList();
    }

    /** The results are merged as they arrive, so the driver never holds them all. */
    @Override
    public BatchResult results(PartProcessor processor, List<LimitDecisions> decisions) {
        JavaRDD<KryoSafe<BatchResult>> results = decisions.isEmpty()
                ? inputs.map(input -> new KryoSafe<>(input.value().result(processor, Optional.empty())))
                : inputs.zip(onePerPartition(JavaSparkContext.fromSparkContext(inputs.context()), decisions))
                        .map(pair -> new KryoSafe<>(pair._1()
                                .value()
                                .result(processor, Optional.of(pair._2().value()))));
        long maxCells = processor.maxCells();
        return results.reduce((some, others) -> new KryoSafe<>(some.value().merge(others.value(), maxCells)))
                .value();
    }

    private static JavaRDD<KryoSafe<PartInput>> withBroadcasts(
            JavaRDD<KryoSafe<PartInput>> inputs, Map<String, DistributedReference.Broadcasted> broadcasts) {
        return inputs.map(input -> new KryoSafe<>(input.value().with(broadcasts)));
    }
}
