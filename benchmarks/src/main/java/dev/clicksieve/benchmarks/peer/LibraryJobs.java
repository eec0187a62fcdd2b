package dev.clicksieve.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.clicksieve.adapters.spark.SparkSieve;
import dev.clicksieve.benchmarks.peer.FlinkBilling.Request;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Report;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** The library inside a user's own Spark job, which reads the logs with Spark's own sources. */
final class LibraryJobs {

    /** The tasks run in this JVM, where a broadcast would be no more than this. */
    private static final AtomicReference<BillingTables> TABLES = new AtomicReference<>();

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

    /** Counts each campaign's impressions, among requests that a sieve has given the billing job's fields. */
    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> sieveOfRequests(
            JavaSparkContext spark, Environment environment) throws IOException {
        SparkSieve sieve = sieveOf(environment);
        var unused = sieve.clicks(spark.<String>emptyRDD());
        return lines -> impressionsOf(sieve.clicks(lines).map(click -> {
            Request request = new Request();
            request.isClick = click.get("event").equals("click");
            request.user = click.get("uid");
            request.campaign = click.get("ad.campaign");
            request.country = request.isClick ? click.get("geo.country_code") : "";
            return request;
        }));
    }

    /** The same with the parser of Flink's job, which validates nothing. */
    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> requestsByHand(
            JavaSparkContext spark, Environment environment) throws IOException {
        TABLES.set(BillingTables.of(environment));
        LogFormat format = environment.trackerFormat();
        return lines -> impressionsOf(lines.mapPartitions(some -> {
            RequestParser parser = new RequestParser(format, requireNonNull(TABLES.get()));
            Iterator<Optional<Request>> parsed = Iterators.transform(
                    some, line -> Optional.ofNullable(parser.parse(line)).filter(request -> request.rule.isEmpty()));
            return Iterators.transform(Iterators.filter(parsed, Optional::isPresent), Optional::orElseThrow);
        }));
    }

    private static JavaPairRDD<String, Long> impressionsOf(JavaRDD<Request> requests) {
        return requests.filter(request -> !request.isClick && !request.user.isEmpty())
                .mapToPair(request -> new Tuple2<>(request.campaign, 1L))
                .reduceByKey(Long::sum, DStreamJobs.cores())
                .mapToPair(row -> new Tuple2<>(Report.IMPRESSIONS + "|" + row._1(), row._2()));
    }

    private static SparkSieve sieveOf(Environment environment) throws IOException {
        return sieveOf(pipelineOf(environment));
    }

    static PipelineFile pipelineOf(Environment environment) throws IOException {
        return PipelineFile.read(ProductRun.writePipeline(environment, pipeline -> pipeline), Map.of());
    }

    static SparkSieve sieveOf(PipelineFile file) {
        return SparkSieve.of(file.pipeline().withLimits(List.of()), file.files());
    }
}
