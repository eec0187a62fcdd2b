package dev.clicksieve.benchmarks.peer;

import dev.clicksieve.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import scala.Tuple2;

/** The job in Spark SQL: broadcast joins on cached tables, and one aggregation for both counts, with no state store. */
final class SqlJobs {
    private static final String SCHEMA =
            "time LONG, user STRING, event STRING, channel STRING, product STRING, keyword STRING";

    /** Makes, once, the function from some lines to their cells. */
    interface Recipe {
        Function<Dataset<Row>, JavaPairRDD<String, Long>> prepare(SparkSession session, Environment environment)
                throws IOException;
    }

    private SqlJobs() {}

    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> joinEachBatch(
            JavaSparkContext spark, Environment environment) {
        SparkSession session = SparkSession.builder().getOrCreate();
        Function<Dataset<Row>, JavaPairRDD<String, Long>> cellsOf = prepare(session);
        return lines -> cellsOf.apply(
                split(session.createDataset(lines.rdd(), Encoders.STRING()).toDF()));
    }

    static Function<Dataset<Row>, JavaPairRDD<String, Long>> splitAndJoin(
            SparkSession session, Environment environment) {
        Function<Dataset<Row>, JavaPairRDD<String, Long>> cellsOf = prepare(session);
        return lines -> cellsOf.apply(split(lines));
    }

    /** Reads all the logs as one {@code Dataset} of text. */
    static Duration onText(Environment environment, Recipe recipe) throws IOException {
        try (SparkSession session = SparkSession.builder()
                .config(DStreamJobs.conf(DStreamJobs.cores()))
                .getOrCreate()) {
            Function<Dataset<Row>, JavaPairRDD<String, Long>> cellsOf = recipe.prepare(session, environment);
            Instant start = Instant.now();
            cellsOf.apply(session.read().text("logs"))
                    .map(cell -> Map.entry(cell._1(), cell._2()))
                    .foreachPartition(environment.redis()::increment);
            return Duration.between(start, Instant.now());
        }
    }

    static Duration structuredStreaming(Environment environment)
            throws IOException, TimeoutException, StreamingQueryException {
        try (SparkSession session = SparkSession.builder()
                .config(DStreamJobs.conf(DStreamJobs.cores()))
                .getOrCreate()) {
            Function<Dataset<Row>, JavaPairRDD<String, Long>> cellsOf = prepare(session);
            String[] input = environment.input().split("/", -1);
            Dataset<Row> lines = input[0].equals("kafka")
                    ? split(session.readStream()
                            .format("kafka")
                            .option("kafka.bootstrap.servers", input[1])
                            .option("subscribe", input[2])
                            .option("startingOffsets", "earliest")
                            .option("kafka.max.poll.records", "10000")
                            .option("kafka.max.partition.fetch.bytes", String.valueOf(4 << 20))
                            .option("kafka.receive.buffer.bytes", "-1")
                            .load()
                            .selectExpr("CAST(value AS STRING)"))
                    : session.readStream().schema(SCHEMA).format(input[0]).load("logs");
            VoidFunction2<Dataset<Row>, Long> write = (batch, id) -> cellsOf.apply(batch)
                    .map(cell -> Map.entry(cell._1(), cell._2()))
                    .foreachPartition(environment.redis()::increment);
            Instant start = Instant.now();
            // Filter and projection come before foreachBatch, so that the reader can skip what is not needed.
            lines.where("event = 'click'")
                    .drop("keyword")
                    .writeStream()
                    .trigger(Trigger.AvailableNow())
                    .foreachBatch(write)
                    .start()
                    .awaitTermination();
            return Duration.between(start, Instant.now());
        }
    }

    private static Dataset<Row> split(Dataset<Row> lines) {
        return lines.selectExpr("explode(array(split(value, ','))) AS f")
                .selectExpr(
                        "CAST(f[0] AS LONG) AS time",
                        "f[1] AS user",
                        "f[2] AS event",
                        "f[3] AS channel",
                        "f[4] AS product");
    }

    private static Function<Dataset<Row>, JavaPairRDD<String, Long>> prepare(SparkSession session) {
        Dataset<Row> blacklist =
                session.read().text("blacklist.txt").toDF("user").cache();
        Dataset<Row> products =
                session.read().option("header", true).csv("products.csv").cache();
        blacklist.count();
        products.count();
        return lines -> cellsOf(lines.where("event = 'click'")
                .join(functions.broadcast(blacklist), "user", "left_anti")
                .join(functions.broadcast(products), "product", "left"));
    }

    static JavaPairRDD<String, Long> cellsOf(Dataset<Row> clicks) {
        return clicks.groupBy(
                        functions.col("channel"), functions.expr("time DIV 60000 * 60"), functions.col("category"))
                .count()
                .javaRDD()
                .flatMapToPair(row -> List.of(
                                new Tuple2<>(Workload.cellOfChannel(row.getString(0)), row.getLong(3)),
                                new Tuple2<>(Workload.cellOfCategory(row.getString(2), row.getLong(1)), row.getLong(3)))
                        .iterator())
                .reduceByKey(Long::sum, DStreamJobs.cores());
    }
}
