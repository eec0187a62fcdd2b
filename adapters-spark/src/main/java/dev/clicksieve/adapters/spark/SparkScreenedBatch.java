package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardWork;
import dev.clicksieve.engine.part.PartExecutor;
import dev.clicksieve.engine.part.PartLines;
import dev.clicksieve.engine.part.PartProcessor;
import dev.clicksieve.engine.part.ScreenedPart;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * The parts of a batch, cached on the executors that have read them. Their rows are shuffled to the shards of each
 * keyed stage, or collected if the shards run on the driver. Spark screens a part again if it has lost it.
 */
final class SparkScreenedBatch implements PartExecutor.ScreenedBatch {
    private final JavaSparkContext spark;
    private final PartProcessor processor;
    private final Sharding sharding;
    private final SparkExecutor executor;

    /** The parts that were read, and then those that each join has released. */
    private final List<JavaRDD<PartInput>> inputs = new ArrayList<>();

    private final List<JavaRDD<KryoSafe<ScreenedPart>>> screened = new ArrayList<>();

    /** Each part's summary, or the whole part if the shards run on the driver. */
    private final List<ScreenedPart> onTheDriver = new ArrayList<>();

    SparkScreenedBatch(SparkExecutor executor, PartProcessor processor, Sharding sharding) {
        this.spark = JavaSparkContext.fromSparkContext(executor.inputs().context());
        this.executor = executor;
        this.processor = processor;
        this.sharding = sharding;
    }

    @Override
    public List<JoinSummary> summaries() {
        if (inputs.isEmpty()) {
            screen(executor.inputs());
        }
        return onTheDriver.stream().map(ScreenedPart::summary).toList();
    }

    @Override
    public void add(List<PartLines> more) {
        List<PartInput> parts = new ArrayList<>();
        more.forEach(lines -> parts.add(new PartInput(onTheDriver.size() + parts.size(), lines)));
        screen(SparkExecutor.withReferences(
                spark.parallelize(parts, parts.size()), processor.task(), executor.references()));
    }

    /** The cached parts come first in the zip, as in {@link #results}. */
    @Override
    public void addAnswered(List<Answers> ofEachPart) {
        int first = onTheDriver.size();
        JavaRDD<PartInput> parts = PartRdds.zip(
                screened.get(0),
                oneEach(ofEachPart),
                (part, answers) -> new PartInput(
                        first + answers.value().part(), part.value().linesGiven(answers.value())));
        screen(SparkExecutor.withReferences(parts, processor.task(), executor.references()));
    }

    @Override
    public <R extends Serializable> List<R> decide(ShardWork<R> shards, List<ShardInput> ofDriver, Notices warnings) {
        if (executor.placement().isOnTheDriver()) {
            return shards.decideInParallel(ScreenedPart.inputsOf(onTheDriver, shards.stage(), ofDriver));
        }
        JavaRDD<KryoSafe<ShardInput>> ofParts = inputsOf(shards.stage());
        JavaRDD<KryoSafe<ShardInput>> all = ofDriver.isEmpty()
                ? ofParts
                : ofParts.union(
                        spark.parallelize(ofDriver.stream().map(KryoSafe::new).toList(), 1));
        return executor.placement()
                .anchors(shards.snapshot(), warnings)
                .map(anchors -> decideOnExecutors(shards, all, anchors))
                .orElseGet(() -> shards.decideInParallel(Handover.collect(all.map(KryoSafe::value))));
    }

    private void screen(JavaRDD<PartInput> parts) {
        PartProcessor work = processor;
        Sharding keys = sharding;
        boolean sendsClicks = executor.placement().isOnTheDriver();
        JavaRDD<KryoSafe<ScreenedPart>> cached = PartRdds.map(
                        parts,
                        input -> new KryoSafe<>(work.screen(input.number(), input.lines(), input.references(), keys)))
                .persist(StorageLevel.MEMORY_ONLY());
        inputs.add(parts);
        screened.add(cached);
        onTheDriver.addAll(
                Handover.collect(PartRdds.map(cached, part -> part.value().forTheDriver(sendsClicks))));
    }

    private <T> JavaRDD<KryoSafe<T>> oneEach(List<T> forParts) {
        return spark.parallelize(forParts.stream().map(KryoSafe::new).toList(), forParts.size());
    }

    private static <T> JavaRDD<T> union(List<JavaRDD<T>> all) {
        return all.stream().reduce(JavaRDD::union).orElseThrow();
    }

    private JavaRDD<KryoSafe<ShardInput>> inputsOf(int stage) {
        return union(screened)
                .flatMap(part ->
                        part.value().inputsOf(stage).stream().map(KryoSafe::new).iterator());
    }

    private static <R extends Serializable> List<R> decideOnExecutors(
            ShardWork<R> shards, JavaRDD<KryoSafe<ShardInput>> rows, JavaRDD<Integer> anchors) {
        JavaRDD<KryoSafe<ShardInput>> byTask = rows.keyBy(input -> input.value().shard())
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
        JavaRDD<BatchResult> results = PartRdds.zip(
                PartRdds.zip(union(screened), union(inputs), Tuple2::new), oneEach(decisions), (part, decided) -> {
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
        screened.forEach(parts -> parts.unpersist(false));
    }
}
