package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.evaluation.Batch;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.dstream.InputDStream;
import org.apache.spark.streaming.scheduler.StreamInputInfo;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * The input stream: at each tick, the parts of the next batch. It needs no receiver and no checkpoint. Until the loop has
 * another batch, ticks yield empty RDDs.
 */
@SuppressWarnings("deprecation") // DStreams
final class PartStream extends InputDStream<PartInput> {
    static final ClassTag<PartInput> TAG = ClassTag$.MODULE$.apply(PartInput.class);

    private final transient JavaSparkContext spark;
    private final transient BatchLoop<DistributedReference> loop;
    private final transient Map<Time, Batch<DistributedReference>> planned = new ConcurrentHashMap<>();
    private final transient JavaRDD<PartInput> nothing;
    private final AtomicLong unreportedLines = new AtomicLong();

    PartStream(JavaStreamingContext streaming, BatchLoop<DistributedReference> loop) {
        super(streaming.ssc(), TAG);
        this.spark = streaming.sparkContext();
        this.loop = loop;
        this.nothing = spark.emptyRDD();
    }

    @Override
    public Option<RDD<PartInput>> compute(Time time) {
        // How many lines a batch has is known only once it has been read, so Spark's UI is told at the next tick.
        StreamInputInfo input =
                new StreamInputInfo(id(), unreportedLines.getAndSet(0), StreamInputInfo.$lessinit$greater$default$3());
        ssc().scheduler().inputInfoTracker().reportInfo(time, input);
        // A tick may wait until the next is due, so that a batch which overruns by a little does not cost a whole
        // interval.
        long untilNextTick = time.plus(slideDuration()).milliseconds()
                - ssc().scheduler().clock().getTimeMillis();
        Optional<Batch<DistributedReference>> batch = loop.plan(Duration.ofMillis(untilNextTick));
        batch.ifPresent(next -> planned.put(time, next));
        return Option.apply(batch.map(next -> SparkExecutor.partsOf(spark, next))
                .orElse(nothing)
                .rdd());
    }

    Optional<Batch<DistributedReference>> batchAt(Time time) {
        return Optional.ofNullable(planned.get(time));
    }

    void finished(Time time, long lines) {
        planned.remove(time);
        unreportedLines.addAndGet(lines);
    }

    @Override
    public String name() {
        return "Clicksieve source";
    }

    @Override
    public void start() {}

    @Override
    public void stop() {}
}
