package dev.clicksieve.adapters.spark;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.clicksieve.adapters.spark.lines.ClickChunks;
import dev.clicksieve.adapters.spark.lines.LineChunks;
import dev.clicksieve.adapters.spark.lines.PartitionLines;
import dev.clicksieve.application.cycle.BatchSink;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.part.PartLines;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes your own batches through a whole pipeline into its store, each batch once: retried tasks, a lost reply and a
 * batch that Spark replays after a crash add nothing twice. Whether each line is in exactly one batch is up to your
 * source.
 */
@Api
public final class SparkSink implements Serializable, AutoCloseable {
    private final JobSpec spec;

    /** Whether the sink takes lines, and not clicks that have been through a {@link SparkSieve}. */
    private final boolean takesLines;

    private transient @Nullable BatchSink<DistributedReference> sink;
    private transient @Nullable ScheduledExecutorService heartbeats;
    private transient @Nullable RuntimeException failure;
    private transient @Nullable SparkSink clickSink;
    private transient @Nullable ShardPlacement placement;

    /** Gives the lines of one partition, on an executor. */
    private interface PartReader<T> extends Serializable {
        PartLines open(int partition, Iterator<T> items);
    }

    private SparkSink(JobSpec spec, boolean takesLines) {
        this.spec = spec;
        this.takesLines = takesLines;
    }

    /** Makes a sink. With its first batch, the sink takes the pipeline over from any other run or sink. */
    public static SparkSink of(Pipeline pipeline, ReferenceFiles files, Store.Provider store) {
        return new SparkSink(new JobSpec(pipeline, store, files), true);
    }

    /** Adds a {@code foreachRDD} that takes each line through the whole pipeline. */
    public void count(JavaDStream<String> lines) {
        boolean isTimedByBatch = spec.pipeline().timing().field().isEmpty();
        String series = newSeries();
        lines.foreachRDD((batch, time) -> applyLines(
                PartitionLines.of(batch, layout()),
                isTimedByBatch ? time.milliseconds() : null,
                series,
                time.milliseconds(),
                last -> time.milliseconds() <= last));
    }

    /**
     * Adds a {@code foreachRDD} for clicks that have been through a {@link SparkSieve} and your own operators. Only the
     * pipeline's limits and counts apply, and its ledger starts at these clicks.
     */
    public void countClicks(JavaDStream<Click> clicks) {
        if (!spec.pipeline().joins().isEmpty()) {
            throw new Refusal("a join needs the lines themselves, so give them to count in place of countClicks");
        }
        SparkSink ofClicks = new SparkSink(spec, false);
        clickSink = ofClicks;
        PartReader<Click[]> reader =
                (partition, chunks) -> PartLines.ofClicks("partition " + partition, ClickChunks.clicksIn(chunks));
        String series = newSeries();
        clicks.foreachRDD((batch, time) -> ofClicks.apply(
                batch.mapPartitions(ClickChunks::of),
                reader,
                series,
                time.milliseconds(),
                last -> time.milliseconds() <= last));
    }

    /**
     * Pass this to {@code foreachBatch} in Structured Streaming. Batches are told apart by the query's id too, which is
     * new whenever the checkpoint is, so a deleted checkpoint never makes new batches look like repeats.
     */
    public void countBatch(Dataset<Row> rows, Long batchId) {
        String query = rows.sparkSession().sparkContext().getLocalProperty("sql.streaming.queryId");
        if (query == null) {
            throw new Refusal("countBatch is for foreachBatch; name any other batch yourself, with countOnce");
        }
        applyLines(PartitionLines.of(rows, layout()).javaRDD(), null, BatchSink.QUERY + query, batchId, last -> {
            if (batchId < last) {
                throw new Refusal("the query's checkpoint has gone back from batch " + last + " to " + batchId
                        + "; restore it, or delete all of it");
            }
            return batchId == last;
        });
    }

    /** Counts a batch unless one of this name has been counted. The rows are read as {@link SparkSieve} reads them. */
    public void countOnce(Dataset<Row> rows, String name) {
        countBytesOnce(PartitionLines.of(rows, layout()).javaRDD(), name);
    }

    /** Counts a batch unless one of this name has been counted. */
    public void countOnce(JavaRDD<String> lines, String name) {
        countBytesOnce(PartitionLines.of(lines, layout()), name);
    }

    @Override
    public synchronized void close() {
        if (clickSink != null) {
            clickSink.close();
        }
        if (heartbeats != null) {
            heartbeats.shutdown();
            heartbeats = null;
        }
        if (placement != null) {
            placement.close();
            placement = null;
        }
        if (sink != null) {
            sink.close();
            sink = null;
        }
    }

    /** It is saved in the stream's checkpoint, so it is the same after a recovery, and new without a checkpoint. */
    private static String newSeries() {
        return BatchSink.DSTREAM + UUID.randomUUID();
    }

    private Layout layout() {
        return spec.pipeline().headlessLayout();
    }

    private void countBytesOnce(JavaRDD<byte[]> lines, String name) {
        applyLines(lines, null, "batch:" + name, 0, last -> true);
    }

    private void applyLines(
            JavaRDD<byte[]> lines, @Nullable Long arrival, String series, long number, LongPredicate isDone) {
        Layout layout = layout();
        PartReader<byte[]> reader = (partition, chunks) -> PartLines.of(
                List.of(new PartitionLines(partition, LineChunks.linesIn(chunks), Integer.MAX_VALUE, layout, arrival)));
        apply(lines.mapPartitions(LineChunks::of), reader, series, number, isDone);
    }

    private <T> void apply(JavaRDD<T> batch, PartReader<T> reader, String series, long number, LongPredicate isDone) {
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(batch.context());
        JavaRDD<T> items = batch.getNumPartitions() == 0 ? spark.parallelize(List.of(), 1) : batch.map(item -> item);
        if (!spec.pipeline().keyedRules().isEmpty()) {
            // Limits and joins may read a batch twice, and need the same order.
            items.persist(StorageLevel.MEMORY_AND_DISK_SER());
        }
        JavaRDD<PartInput> parts = items.mapPartitionsWithIndex(
                (partition, mine) -> List.of(new PartInput(partition, reader.open(partition, mine)))
                        .iterator(),
                false);
        try {
            open(spark, BatchSink.isStream(series))
                    .apply(
                            series,
                            number,
                            isDone,
                            (task, references) -> new SparkExecutor(
                                    SparkExecutor.withReferences(parts, task, references),
                                    references,
                                    placementOn(spark)));
        } finally {
            items.unpersist(false);
        }
    }

    /** A sink that could not start refuses later batches too, because committing one would make the first look done. */
    private synchronized BatchSink<DistributedReference> open(JavaSparkContext spark, boolean isStream) {
        if (failure != null) {
            throw failure;
        }
        try {
            sink = sink != null
                    ? sink
                    : new BatchSink<>(spec.job(), new SparkBroadcaster(spark, Strategy.BROADCAST, true), takesLines);
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
        if (isStream && heartbeats == null) {
            heartbeats = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("clicksieve-heartbeat")
                    .setDaemon(true)
                    .build());
            var unused = heartbeats.scheduleWithFixedDelay(
                    () -> beat(spark), 0, SparkRun.HEARTBEAT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        }
        return sink;
    }

    private synchronized ShardPlacement placementOn(JavaSparkContext spark) {
        placement = placement != null ? placement : ShardPlacement.of(spark, spec.store());
        return placement;
    }

    private synchronized void beat(JavaSparkContext spark) {
        if (sink != null && heartbeats != null) {
            boolean hasStopped = spark.sc().isStopped();
            sink.heartbeat(hasStopped);
            if (hasStopped) {
                heartbeats.shutdown();
                heartbeats = null;
            }
        }
    }
}
