package dev.clicksieve.benchmarks.peer;

import com.google.common.collect.Lists;
import dev.clicksieve.adapters.spark.SparkSieve;
import dev.clicksieve.adapters.spark.SparkSink;
import dev.clicksieve.launcher.settings.PipelineFile;
import io.vavr.CheckedRunnable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** The whole pipeline through each method of {@link SparkSink}, a few files at a time. */
@SuppressWarnings("deprecation") // DStreams
record SinkJobs(
        JavaStreamingContext streaming,
        SparkSession session,
        SparkSink sink,
        PipelineFile file,
        List<List<String>> batches) {
    private static final int FILES_PER_BATCH = 2;

    /** The time starts when the lists and tables have been loaded, as it does for the plain job. */
    static Duration run(Environment environment, Consumer<SinkJobs> job) throws IOException {
        PipelineFile file = LibraryJobs.pipelineOf(environment);
        try (JavaStreamingContext streaming =
                        new JavaStreamingContext(DStreamJobs.conf(DStreamJobs.cores()), Durations.milliseconds(100));
                SparkSink sink = SparkSink.of(file.pipeline(), file.files(), file.store())) {
            SinkJobs jobs = new SinkJobs(
                    streaming,
                    SparkSession.builder().getOrCreate(),
                    sink,
                    file,
                    Lists.partition(environment.logs(), FILES_PER_BATCH));
            sink.countOnce(jobs.spark().<String>emptyRDD(), "the lists and tables");
            Instant start = Instant.now();
            job.accept(jobs);
            return Duration.between(start, Instant.now());
        }
    }

    void countRdds() {
        batches.forEach(logs -> sink.countOnce(spark().textFile(String.join(",", logs)), logs.get(0)));
    }

    void countDatasets() {
        batches.forEach(logs -> sink.countOnce(session.read().text(logs.toArray(String[]::new)), logs.get(0)));
    }

    void countDStream() {
        stream(sink::count);
    }

    /** The sieve and the sink of clicks each load the lists and tables anew, which is timed. */
    void countClicks() {
        try (SparkSieve sieve = LibraryJobs.sieveOf(file)) {
            stream(lines -> sink.countClicks(sieve.clicks(lines)));
        }
    }

    void countQuery() {
        VoidFunction2<Dataset<Row>, Long> count = sink::countBatch;
        CheckedRunnable.of(() -> session.readStream()
                        .option("maxFilesPerTrigger", FILES_PER_BATCH)
                        .text("logs")
                        .writeStream()
                        .trigger(Trigger.AvailableNow())
                        .foreachBatch(count)
                        .start()
                        .awaitTermination())
                .unchecked()
                .run();
    }

    private void stream(Consumer<JavaDStream<String>> output) {
        JavaDStream<String> lines = streaming.queueStream(batches.stream()
                .map(logs -> spark().textFile(String.join(",", logs)))
                .collect(Collectors.toCollection(ArrayDeque::new)));
        output.accept(lines);
        CountDownLatch left = new CountDownLatch(batches.size());
        lines.foreachRDD(batch -> left.countDown());
        streaming.start();
        CheckedRunnable.of(left::await).unchecked().run();
    }

    private JavaSparkContext spark() {
        return streaming.sparkContext();
    }
}
