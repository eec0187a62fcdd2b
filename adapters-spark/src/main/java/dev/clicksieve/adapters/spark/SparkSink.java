package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.BatchSink;
import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Timing;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongPredicate;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes your own batches through a whole pipeline into its store, each batch once: retried tasks, a lost reply and a batch
 * that Spark replays after a crash add nothing twice. Whether each line is in exactly one batch is up to your source.
 */
public final class SparkSink implements Serializable, AutoCloseable {
    private static final String CLICK_TIME = "@time";

    private final JobSpec spec;
    private final Pipeline whole;

    private transient @Nullable BatchSink<DistributedReference> intake;
    private transient @Nullable RuntimeException failure;
    private transient @Nullable SparkSink clickSink;

    private SparkSink(JobSpec spec, Pipeline whole) {
        this.whole = whole;
        this.spec = spec;
    }

    /** With its first batch it takes the pipeline over from any other run or sink. */
    public static SparkSink of(Pipeline pipeline, ReferenceFiles files, Store.Provider store) {
        return new SparkSink(new JobSpec(pipeline, store, files), pipeline);
    }

    /** Adds a {@code foreachRDD} that takes each line through every stage. */
    public void count(JavaDStream<String> lines) {
        // Saved in the stream's checkpoint with the function below: the same after a recovery, and new without one.
        String series = BatchSink.DSTREAM + UUID.randomUUID();
        lines.foreachRDD(
                (batch, time) -> apply(batch, series, time.milliseconds(), last -> time.milliseconds() <= last));
    }

    /**
     * Adds a {@code foreachRDD} for clicks that have been through a {@link SparkSieve} and your own operators. Only the
     * pipeline's limits and counts apply, and its ledger starts at these clicks.
     */
    public void countClicks(JavaDStream<Click> clicks) {

        Pipeline rest = new Pipeline(
                whole.name(),
                Formats.json(),
                new Timing(CLICK_TIME, "epoch-millis", whole.zone()),
                List.of(),
                List.of(),
                whole.limits(),
                List.of(),
                whole.counts());
        Set<String> fields = rest.ownFields();
        clickSink = new SparkSink(new JobSpec(rest, spec.store(), spec.files()), whole);
        clickSink.count(clicks.map(click -> {
            Map<String, Object> object = new HashMap<>();
            fields.forEach(field -> object.put(field, click.get(field)));
            object.put(CLICK_TIME, click.time().toEpochMilli());
            return Json.write(object);
        }));
    }

    /**
     * For {@code foreachBatch} in Structured Streaming. Batches are told apart by the query's id too, which is new
     * whenever the checkpoint is, so a deleted checkpoint never makes new batches look like repeats.
     */
    public void countBatch(Dataset<Row> rows, Long batchId) {
        String query = rows.sparkSession().sparkContext().getLocalProperty("sql.streaming.queryId");
        if (query == null) {
            throw new Refusal("countBatch is for foreachBatch; name any other batch yourself, with countOnce");
        }
        apply(PartitionLines.of(rows).javaRDD(), BatchSink.QUERY + query, batchId, last -> {
            if (batchId < last) {
                throw new Refusal("the query's checkpoint has gone back from batch " + last + " to " + batchId
                        + "; restore it, or delete all of it");
            }
            return batchId == last;
        });
    }

    /** Counts a batch unless one of this name has been counted. The rows are read as {@link SparkSieve} reads them. */
    public void countOnce(Dataset<Row> rows, String name) {
        countOnce(PartitionLines.of(rows).javaRDD(), name);
    }

    /** Counts a batch unless one of this name has been counted. */
    public void countOnce(JavaRDD<String> lines, String name) {
        apply(lines, "batch:" + name, 0, last -> true);
    }

    @Override
    public synchronized void close() {
        if (clickSink != null) {
            clickSink.close();
        }
        if (intake != null) {
            intake.close();
            intake = null;
        }
    }

    private void apply(JavaRDD<String> batch, String series, long number, LongPredicate isDone) {
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(batch.context());
        Layout layout = spec.pipeline().headlessLayout();
        // A DStream's batches are numbered by their times.
        boolean isTimed = series.startsWith(BatchSink.DSTREAM)
                && spec.pipeline().timing().field().isEmpty();
        JavaRDD<String> lines =
                batch.getNumPartitions() == 0 ? spark.parallelize(List.of(), 1) : batch.map(line -> line);
        if (!spec.pipeline().limits().isEmpty()) {
            lines.persist(StorageLevel.MEMORY_AND_DISK_SER()); // Limits read a batch twice, and need the same order.
        }
        JavaRDD<KryoSafe<Part>> parts = lines.mapPartitionsWithIndex(
                (partition, mine) -> List.of(new KryoSafe<>(new Part(
                                partition,
                                List.of(new PartitionLines(
                                        partition,
                                        mine,
                                        Integer.MAX_VALUE,
                                        layout,
                                        isTimed ? OptionalLong.of(number) : OptionalLong.empty())))))
                        .iterator(),
                false);
        try {
            intake(spark)
                    .apply(
                            series,
                            number,
                            isDone,
                            (flight, references) -> Sieving.merged(
                                    Sieving.outcomes(parts, flight.processor(), references, flight::rule),
                                    flight.processor()));
        } finally {
            lines.unpersist(false);
        }
    }

    /** A sink that could not start refuses later batches too: committing one would make the first look done. */
    private synchronized BatchSink<DistributedReference> intake(JavaSparkContext spark) {
        if (failure != null) {
            throw failure;
        }
        try {
            intake = intake != null
                    ? intake
                    : new BatchSink<>(spec.job(), whole, new SparkBroadcaster(spark, Strategy.BROADCAST));
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
        return intake;
    }
}
