package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.rig.KafkaProcess;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Which implementations are compared on which data. */
record Comparisons(Bench bench) {

    void files() throws IOException {
        compare("From CSV files", Workload.Dialect.PLAIN, bench.lines(), "csv")
                .run("Clicksieve", "broadcast")
                .run("Clicksieve in a 512 MiB heap", "broadcast", "-Xmx512m")
                .run("DStream, broadcast set and reduceByKey (the usual recipe)", "recipe")
                .run("Flink, pre-aggregated by hand", "flink-combining")
                .run("Flink, windows", "flink-windows")
                .run("Structured Streaming", "structured")
                .run("DStream, SQL join", "sql-join")
                .run("DStream, leftOuterJoin", "rdd-join")
                .run("Clicksieve, strategy: sql", "sql")
                .run("Clicksieve, strategy: join", "join")
                .run("A hard-wired byte scanner that checks nothing (the ceiling)", "scanner");
    }

    void library() throws IOException {
        compare("Inside a user's Spark job, on CSV files", Workload.Dialect.PLAIN, bench.lines(), "csv")
                .run("SparkSieve on a DStream's RDDs", "sieve-rdd")
                .run("By hand: split, a broadcast set and map", "recipe")
                .run("SparkSieve on a Dataset", "sieve-dataset")
                .run("By hand: split, and broadcast joins", "sql-text");
        Billing billing = new Billing(bench);
        TrackerLogs logs = billing.write(Tracker.USUAL, billing.lines());
        Comparison.header("Inside a user's Spark job, with the billing job's fields", billing.lines(), "lines");
        new Comparison(bench, Billing.inputOf(Tracker.USUAL), billing.lines(), logs::requireImpressions)
                .run("SparkSieve on a DStream's RDDs", "sieve-requests")
                .run("By hand: indexOf, and tables in memory", "hand-requests");
    }

    void variants() throws IOException {
        Comparison.header("Clicksieve on other data", bench.lines(), "lines");
        for (Workload.Dialect dialect : EnumSet.range(Workload.Dialect.LONG_KEYS, Workload.Dialect.BAD_LINES)) {
            Workload workload = new Workload(dialect).writeTo(bench.folder(), bench.lines());
            new Comparison(bench, "csv", workload.lines(), workload::requireExact).run(dialect.toString(), "broadcast");
        }
    }

    void socket() throws IOException {
        compare("From a socket", Workload.Dialect.PLAIN, bench.lines(), "socket")
                .run("Clicksieve, spool and sync included", "broadcast")
                .run("The usual recipe over socketTextStream", "recipe");
    }

    void json() throws IOException {
        compare("From JSON files", Workload.Dialect.JSON, bench.lines() / 2, "json")
                .run("Clicksieve", "broadcast")
                .run("Structured Streaming", "structured");
    }

    void kafka() throws IOException {
        try (KafkaProcess kafka = new KafkaProcess(bench.folder())) {
            String topic = kafka.newTopic(4, Map.of());
            Workload workload = bench.workload(0);
            try (KafkaProducer<String, String> producer = kafka.producer(Map.of("linger.ms", 50))) {
                while (workload.lines() < bench.lines() / 2) {
                    var unused = producer.send(new ProducerRecord<>(topic, workload.next()));
                }
            }
            Comparison.header("From Kafka", workload.lines(), "messages in 4 partitions");
            new Comparison(bench, "kafka/" + kafka.servers() + "/" + topic, workload.lines(), workload::requireExact)
                    .run("Clicksieve", "broadcast")
                    .run("Structured Streaming", "structured");
        }
    }

    void limits() throws IOException {
        long lines = bench.lines();
        for (WorkloadLimit limit : EnumSet.range(WorkloadLimit.REPEATS, WorkloadLimit.WITHIN)) {
            Comparison.header(limit.title, lines, "lines");
            Workload workload = new Workload(Workload.Dialect.PLAIN, limit, lines).writeTo(bench.folder(), lines);
            Comparison comparison = new Comparison(bench, "limit/" + limit, workload.lines(), workload::requireExact);
            comparison.run("Clicksieve", "broadcast");
            if (limit != WorkloadLimit.WITHIN) {
                withFlinkState(comparison.checking(workload::requireAsManyClicks));
            }
        }
    }

    private static void withFlinkState(Comparison comparison) throws IOException {
        comparison.run("Flink, heap state", "flink-hashmap");
        comparison.run("Flink, RocksDB", "flink-rocksdb");
    }

    private Comparison compare(String title, Workload.Dialect dialect, long lines, String input) throws IOException {
        Comparison.header(title, lines, "lines");
        Workload workload = new Workload(dialect).writeTo(bench.folder(), lines);
        return new Comparison(bench, input, workload.lines(), workload::requireExact);
    }
}
