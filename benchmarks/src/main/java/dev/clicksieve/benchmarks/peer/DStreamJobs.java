package dev.clicksieve.benchmarks.peer;

import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** The job on plain DStreams, with Kryo, large batches back to back, and no checkpoint or log to slow it. */
@SuppressWarnings("deprecation") // DStreams
final class DStreamJobs {
    private static final int FILES_PER_BATCH = 4;

    /** Makes, once, the function from a batch's lines to its cells. */
    interface Recipe {
        Function<JavaRDD<String>, JavaPairRDD<String, Long>> prepare(JavaSparkContext spark, Environment environment)
                throws IOException;
    }

    private DStreamJobs() {}

    static SparkConf conf(int threads) {
        return new SparkConf()
                .setMaster("local[" + threads + "]")
                .setAppName("peer")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", Rig.LOOPBACK)
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.sql.shuffle.partitions", String.valueOf(cores()));
    }

    static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    static Duration run(Environment environment, Recipe recipe) throws IOException, InterruptedException {
        boolean overSocket = environment.isOverASocket();
        try (JavaStreamingContext streaming = new JavaStreamingContext(
                conf(cores() + (overSocket ? 1 : 0)), Durations.milliseconds(overSocket ? 500 : 100))) {
            JavaSparkContext spark = streaming.sparkContext();
            Function<JavaRDD<String>, JavaPairRDD<String, Long>> cellsOf = recipe.prepare(spark, environment);
            JavaDStream<String> lines = overSocket
                    ? streaming.socketTextStream(
                            Rig.LOOPBACK, environment.serveLogs(), StorageLevel.MEMORY_AND_DISK_SER())
                    : streaming.queueStream(io.vavr.collection.List.ofAll(environment.logs())
                            .grouped(FILES_PER_BATCH)
                            .map(files -> spark.textFile(files.mkString(",")))
                            .toJavaCollection(size -> new ArrayDeque<>()));
            LongAccumulator read = spark.sc().longAccumulator();
            CountDownLatch done = new CountDownLatch(1);
            lines.foreachRDD(batch -> {
                if (done.getCount() > 0 && batch.getNumPartitions() > 0) {
                    cellsOf.apply(counting(batch, read))
                            .map(cell -> Map.entry(cell._1(), cell._2()))
                            .foreachPartition(environment.redis()::increment);
                }
                if (read.value() >= environment.lines()) {
                    done.countDown();
                }
            });
            streaming.start();
            Instant start = Instant.now();
            done.await();
            return Duration.between(start, Instant.now());
        }
    }

    /** The usual recipe: a broadcast set and map, and {@code reduceByKey}. */
    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> broadcastLookup(
            JavaSparkContext spark, Environment environment) throws IOException {
        Broadcast<Set<String>> blacklist = spark.broadcast(environment.blacklist());
        Broadcast<Map<String, String>> categories = spark.broadcast(environment.categories());
        return lines -> clicks(lines)
                .filter(click -> !blacklist.value().contains(click[1]))
                .flatMapToPair(
                        click -> cells(click[0], click[3], categories.value().getOrDefault(click[4], "unknown")))
                .reduceByKey(Long::sum, cores());
    }

    static Function<JavaRDD<String>, JavaPairRDD<String, Long>> leftOuterJoin(
            JavaSparkContext spark, Environment environment) throws IOException {
        JavaPairRDD<String, Boolean> blacklist = spark.parallelize(List.copyOf(environment.blacklist()))
                .mapToPair(user -> new Tuple2<>(user, true))
                .partitionBy(new HashPartitioner(4 * cores()))
                .cache();
        Broadcast<Map<String, String>> categories = spark.broadcast(environment.categories());
        return lines -> clicks(lines)
                .mapToPair(click -> new Tuple2<>(click[1], new String[] {click[0], click[3], click[4]}))
                .leftOuterJoin(blacklist, blacklist.partitioner().get())
                .filter(joined -> !joined._2()._2().isPresent())
                .map(joined -> joined._2()._1())
                .flatMapToPair(
                        click -> cells(click[0], click[1], categories.value().getOrDefault(click[2], "unknown")))
                .reduceByKey(Long::sum, cores());
    }

    private static JavaRDD<String> counting(JavaRDD<String> lines, LongAccumulator read) {
        return lines.map(line -> {
            read.add(1);
            return line;
        });
    }

    private static JavaRDD<String[]> clicks(JavaRDD<String> lines) {
        return lines.map(line -> line.split(",", -1)).filter(fields -> fields[2].equals("click"));
    }

    static Iterator<Tuple2<String, Long>> cells(String time, String channel, String category) {
        return List.of(
                        new Tuple2<>(Workload.cellOfChannel(channel), 1L),
                        new Tuple2<>(Workload.cellOfCategory(category, Long.parseLong(time) / 60_000 * 60), 1L))
                .iterator();
    }
}
