package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.BatchResult;
import dev.clicksieve.application.cycle.Heartbeat;
import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.ledger.Ledger;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/**
 * A job running on Spark Streaming: an input stream that plans, a {@code transform} that sieves, and a {@code
 * foreachRDD} that commits. It uses a streaming context of its own on your Spark context, which it leaves running.
 */
@SuppressWarnings("deprecation") // DStreams
public final class SparkRun implements AutoCloseable {
    private static final Duration PULSE = Duration.ofMillis(500);

    private final BatchLoop<DistributedReference> loop;
    private final JavaStreamingContext streaming;
    private final PartStream parts;

    /** Made once, as making an RDD at each tick would be much of what an idle run costs. */
    private final JavaRDD<KryoSafe<BatchResult>> nothing;

    private SparkRun(JavaSparkContext spark, BatchLoop<DistributedReference> loop, Duration interval) {
        this.loop = loop;
        this.nothing = spark.emptyRDD();
        this.streaming = new JavaStreamingContext(spark, Durations.milliseconds(interval.toMillis()));
        this.parts = new PartStream(streaming, loop);
        new JavaDStream<>(parts, PartStream.TAG).transform(this::sieve).foreachRDD(this::commit);
    }

    /** Loads the lists and tables, takes the pipeline over, and starts. The caller closes the source, after the run. */
    public static SparkRun start(JavaSparkContext spark, Job job, Source source, Strategy strategy, Duration interval) {
        SerializationCheck.require(job);
        BatchLoop<DistributedReference> loop =
                new BatchLoop<>(job, source, new SparkBroadcaster(spark, strategy), spark::defaultParallelism);
        try {
            SparkRun run = new SparkRun(spark, loop, interval);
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
        } while (!loop.hasEnded(PULSE));
    }

    /** Ends the run after the batch in flight. Any thread may call it. */
    public void stop() {
        loop.stop();
    }

    /** The whole ledger, as of the last commit. */
    public Ledger ledger() {
        return loop.ledger();
    }

    @Override
    public void close() {
        try (loop) {
            loop.stop();
            streaming.stop(false, false);
        }
    }

    /** Failures go to the cycle, which plans again. Left to Spark, they would end the stream. */
    private JavaRDD<KryoSafe<BatchResult>> sieve(JavaRDD<KryoSafe<Part>> rdd, Time time) {
        try {
            return parts.batchAt(time)
                    .map(batch -> Sieving.outcomes(rdd, batch.processor(), batch.references(), loop::rule))
                    .orElse(nothing);
        } catch (Exception e) {
            parts.finished(time, 0);
            loop.drop(e);
            return nothing;
        }
    }

    private void commit(JavaRDD<KryoSafe<BatchResult>> outcomes, Time time) {
        parts.batchAt(time).ifPresent(batch -> {
            try {
                parts.finished(time, loop.commit(Sieving.merged(outcomes, batch.processor())));
            } catch (Exception e) {
                parts.finished(time, 0);
                loop.drop(e);
            }
        });
    }
}
