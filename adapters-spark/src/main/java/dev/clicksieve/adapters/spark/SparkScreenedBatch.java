package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardProcessor;
import dev.clicksieve.engine.keyed.ShardResult;
import dev.clicksieve.engine.part.PartExecutor;
import dev.clicksieve.engine.part.PartProcessor;
import dev.clicksieve.engine.part.ScreenedPart;
import io.vavr.Lazy;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The parts of a batch, cached on the executors that have read them. Their clicks are shuffled to the shards of each
 * group of limits, or collected if the shards run on the driver. Spark screens a part again if it has lost it.
 */
final class SparkScreenedBatch implements PartExecutor.ScreenedBatch {
    private final JavaRDD<PartInput> inputs;
    private final PartProcessor processor;
    private final ShardPlacement placement;
    private final JavaRDD<KryoSafe<ScreenedPart>> screened;

    /** Each part's summary, or the whole part if the shards run on the driver. */
    private final Lazy<List<ScreenedPart>> onTheDriver;

    SparkScreenedBatch(
            JavaRDD<PartInput> inputs, PartProcessor processor, Sharding sharding, ShardPlacement placement) {
        this.inputs = inputs;
        this.processor = processor;
        this.placement = placement;
        screened = PartRdds.map(
                        inputs,
                        input -> new KryoSafe<>(
                                processor.screen(input.number(), input.lines(), input.references(), sharding)))
                .persist(StorageLevel.MEMORY_ONLY());
        boolean sendsClicks = placement.isOnTheDriver();
        JavaRDD<ScreenedPart> sent = PartRdds.map(screened, part -> part.value().forTheDriver(sendsClicks));
        onTheDriver = Lazy.of(() -> Handover.collect(sent));
    }

    @Override
    public List<PartSummary> summaries() {
        return onTheDriver.get().stream().map(ScreenedPart::summary).toList();
    }

    @Override
    public List<ShardResult> decide(ShardProcessor shards, Notices warnings) {
        int group = shards.stage();
        if (placement.isOnTheDriver()) {
            return shards.decideInParallel(onTheDriver.get().stream()
                    .flatMap(part -> part.inputsOf(group).stream())
                    .toList());
        }
        return placement
                .anchors(shards.snapshot(), warnings)
                .map(anchors -> decideOnExecutors(shards, anchors))
                .orElseGet(() -> shards.decideInParallel(
                        Handover.collect(inputsOf(group).values().map(KryoSafe::value))));
    }

    private JavaPairRDD<Integer, KryoSafe<ShardInput>> inputsOf(int group) {
        return screened.flatMapToPair(part -> part.value().inputsOf(group).stream()
                .map(input -> new Tuple2<>(input.shard(), new KryoSafe<>(input)))
                .iterator());
    }

    private List<ShardResult> decideOnExecutors(ShardProcessor shards, JavaRDD<Integer> anchors) {
        JavaRDD<KryoSafe<ShardInput>> byTask = inputsOf(shards.stage())
                .partitionBy(new HashPartitioner(anchors.getNumPartitions()))
                .values();
        try {
            return Handover.collect(anchors.zipPartitions(byTask, (anchor, ofTask) -> {
                anchor.forEachRemaining(unused -> {});
                List<ShardInput> all = new ArrayList<>();
                ofTask.forEachRemaining(input -> all.add(input.value()));
                return shards.decide(all).iterator();
            }));
        } finally {
            // Spark would keep the shuffle's files until the driver's next full collection. This stops at the cached
            // parts.
            byTask.rdd().cleanShuffleDependencies(false);
        }
    }

    /** The cached parts come first in the zip, so that Spark prefers the executors that have them. */
    @Override
    public BatchResult results(List<LimitDecisions> decisions) {
        PartProcessor work = processor;
        JavaRDD<KryoSafe<LimitDecisions>> ofEachPart = JavaSparkContext.fromSparkContext(inputs.context())
                .parallelize(decisions.stream().map(KryoSafe::new).toList(), decisions.size());
        JavaRDD<BatchResult> results =
                PartRdds.zip(PartRdds.zip(screened, inputs, Tuple2::new), ofEachPart, (part, decided) -> {
                    PartInput input = part._2();
                    return work.result(
                            input.number(),
                            input.lines(),
                            input.references(),
                            part._1().value(),
                            decided.value());
                });
        return SparkExecutor.merged(results, work.task().maxCells());
    }

    @Override
    public void close() {
        screened.unpersist(false);
    }
}
