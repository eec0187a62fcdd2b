package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.recount.Recount;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs the batches of a {@link Recount} as Spark jobs. They follow without a pause, so it needs no stream. */
public final class SparkRecount implements AutoCloseable {
    private final JavaSparkContext spark;
    private final ShardPlacement placement;

    public SparkRecount(JavaSparkContext spark, Job job) {
        SerializationCheck.require(job);
        this.spark = spark;
        this.placement = ShardPlacement.of(spark, job.store());
    }

    /** Calls {@link Recount#count}. Keep this object open until {@link Recount#endRun}. */
    public Recount.Result count(Recount recount, Strategy strategy) {
        return recount.count(new Recount.Engine<>(
                new SparkBroadcaster(spark, strategy, true),
                spark::defaultParallelism,
                batch -> LocalModeExecutor.ifPossible(
                        new SparkExecutor(
                                SparkExecutor.withReferences(
                                        SparkExecutor.partsOf(spark, batch), batch.task(), batch.references()),
                                batch.references(),
                                placement),
                        batch.parts())));
    }

    @Override
    public void close() {
        placement.close();
    }
}
