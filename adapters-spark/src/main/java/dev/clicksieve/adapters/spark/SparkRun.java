package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.ledger.Ledger;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/**
 * A job running on Spark Streaming: an input stream plans each batch, a {@code transform} gives it its lists and
 * tables, and a {@code foreachRDD} evaluates and commits it. The run has a streaming context of its own, on your Spark
 * context, which it leaves running.
 */
@SuppressWarnings("deprecation") // DStreams
@Api
public final class SparkRun implements AutoCloseable {
    static final Duration HEARTBEAT_INTERVAL = Duration.ofMillis(500);

    /** The second job reads a batch while the first commits the one before. */
    private static final Map<String, String> SETTINGS =
            Map.of("spark.streaming.clock", SteadyClock.class.getName(), "spark.streaming.concurrentJobs", "2");

    private final BatchLoop<DistributedReference> loop;
    private final JavaStreamingContext streaming;
    private final PartStream parts;
    private final ShardPlacement placement;

    private SparkRun(JavaSparkContext spark, Job job, BatchLoop<DistributedReference> loop, Duration interval) {
        this.placement = ShardPlacement.of(spark, job.store());
        this.loop = loop;

        this.streaming = streamingContext(spark, interval);
        this.parts = new PartStream(streaming, loop);
        new JavaDStream<>(parts, PartStream.TAG).transform(this::addReferences).foreachRDD(this::commit);
    }

    /** Loads the lists and tables, takes the pipeline over, and starts. The caller closes the source, after the run. */
    public static SparkRun start(JavaSparkContext spark, Job job, Source source, Strategy strategy, Duration interval) {
        SerializationCheck.require(job);
        BatchLoop<DistributedReference> loop =
                new BatchLoop<>(job, source, new SparkBroadcaster(spark, strategy, true), spark::defaultParallelism);
        try {
            SparkRun run = new SparkRun(spark, job, loop, interval);
            run.streaming.start();
            return run;
        } catch (RuntimeException e) {
            loop.close();
            throw e;
        }
    }

    /**
     * Waits until the run is stopped or its source is drained, telling the store and the watcher how it is doing.
     *
     * @throws Refusal if the run could not go on
     */
    public void await(Consumer<Heartbeat> watcher) {
        do {
            watcher.accept(loop.heartbeat());
            if (streaming.sparkContext().sc().isStopped() || streaming.ssc().awaitTerminationOrTimeout(1)) {
                throw new Refusal("Spark has stopped; nothing is lost, and the next run goes on from the last commit");
            }
        } while (!loop.hasEnded(HEARTBEAT_INTERVAL));
    }

    /** Ends the run after the batches in flight. Any thread may call it. */
    public void stop() {
        loop.stop();
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return loop.ledger();
    }

    @Override
    public void close() {
        try (loop;
                placement) {
            loop.stop();
            streaming.stop(false, false);
            loop.flushOutput();
        }
    }

    /** The caller's own streams keep the settings that they had. */
    private static JavaStreamingContext streamingContext(JavaSparkContext spark, Duration interval) {
        SparkConf conf = spark.sc().conf();
        SparkConf before = conf.clone();
        SETTINGS.forEach(conf::set);
        try {
            return new JavaStreamingContext(spark, Durations.milliseconds(interval.toMillis()));
        } finally {
            for (String key : SETTINGS.keySet()) {
                var unused = before.contains(key) ? conf.set(key, before.get(key)) : conf.remove(key);
            }
        }
    }

    /** A failure goes to the loop, which plans again. If it were left to Spark, it would end the stream. */
    private JavaRDD<PartInput> addReferences(JavaRDD<PartInput> inputs, Time time) {
        try {
            return parts.batchAt(time)
                    .map(batch -> SparkExecutor.withReferences(inputs, batch.task(), batch.references()))
                    .orElse(inputs);
        } catch (Exception e) {
            parts.finished(time, 0);
            loop.drop(e);
            return inputs;
        }
    }

    private void commit(JavaRDD<PartInput> inputs, Time time) {
        parts.batchAt(time)
                .ifPresent(batch -> parts.finished(
                        time,
                        loop.run(LocalModeExecutor.ifPossible(
                                new SparkExecutor(inputs, batch.references(), placement), batch.parts()))));
    }
}
