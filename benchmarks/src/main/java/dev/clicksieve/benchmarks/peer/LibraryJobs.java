package dev.clicksieve.benchmarks.peer;

import com.google.common.collect.Lists;
import dev.clicksieve.adapters.spark.SparkSieve;
import dev.clicksieve.adapters.spark.SparkSink;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The library inside a user's own Spark job, which reads the logs with Spark's own sources. */
final class LibraryJobs {
    private static final int FILES_PER_BATCH = 2;

    private LibraryJobs() {}

    /** The usual recipe, with a sieve in place of its split, filter, set and map. */
    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> sieveOfRdds(
            JavaSparkContext spark, Environment environment) throws IOException {
        SparkSieve sieve = sieveOf(environment);
        var unused = sieve.clicks(spark.<String>emptyRDD());
        return lines -> sieve.clicks(lines)
                .flatMapToPair(click ->
                        DStreamJobs.cells(click.get("time"), click.get("channel"), click.get("product.category")))
                .reduceByKey(Long::sum, DStreamJobs.cores());
    }

    /** The job in Spark SQL, with a sieve in place of its split, filter and joins. */
    static Function<Dataset<Row>, JavaPairRDD<String, Long>> sieveOfDatasets(
            SparkSession session, Environment environment) throws IOException {
        SparkSieve sieve = sieveOf(environment);
        var unused = sieve.clicks(session.emptyDataFrame());
        return lines -> SqlJobs.cellsOf(sieve.clicks(lines)
                .selectExpr("channel", "unix_millis(_time) AS time", "`product.category` AS category"));
    }

    /** The whole pipeline, a few files at a time. */
    static Duration sink(Environment environment, boolean takesDatasets) throws IOException {
        PipelineFile file = PipelineFile.read(ProductRun.writePipeline(environment, ""), Map.of());
        try (SparkSession session = SparkSession.builder()
                        .config(DStreamJobs.conf(DStreamJobs.cores()))
                        .getOrCreate();
                SparkSink sink = SparkSink.of(file.pipeline(), file.files(), file.store())) {
            JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
            sink.countOnce(spark.<String>emptyRDD(), "the lists and tables");
            Instant start = Instant.now();
            for (List<String> logs : Lists.partition(environment.logs(), FILES_PER_BATCH)) {
                if (takesDatasets) {
                    sink.countOnce(session.read().text(logs.toArray(String[]::new)), logs.get(0));
                } else {
                    sink.countOnce(spark.textFile(String.join(",", logs)), logs.get(0));
                }
            }
            return Duration.between(start, Instant.now());
        }
    }

    private static SparkSieve sieveOf(Environment environment) throws IOException {
        PipelineFile file = PipelineFile.read(ProductRun.writePipeline(environment, ""), Map.of());
        return SparkSieve.of(file.pipeline(), file.files());
    }
}
