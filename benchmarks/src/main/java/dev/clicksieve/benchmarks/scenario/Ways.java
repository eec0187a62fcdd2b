package dev.clicksieve.benchmarks.scenario;

import com.google.common.io.MoreFiles;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Packing;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.rig.KafkaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The billing job on the usual log through each way in and out, as a share of its speed from plain files into Redis. */
final class Ways {
    private static final String USUAL = Billing.inputOf(Tracker.USUAL);

    private final Bench bench;
    private final Billing billing;
    private double plain;

    Ways(Bench bench) {
        this.bench = bench;
        this.billing = new Billing(bench);
    }

    void measure() throws IOException {
        System.out.printf(
                Locale.ROOT,
                "%nWays in and out, %,d lines each%n%n| | M lines/s | of the plain job |%n|---|--:|--:|%n",
                billing.lines());
        TrackerLogs logs = billing.write(Tracker.USUAL, billing.lines());
        Comparison files = new Comparison(bench, USUAL, billing.lines(), logs::requireExact);
        plain = files.measure("broadcast", Billing.HEAP).median();
        print("The plain job", plain);
        print("SQLite", files.measure("sqlite", Billing.HEAP).median());
        print(
                "`device` and `domain` in a count",
                files.measure("device", Billing.HEAP).median());
        print("Output as Parquet", files.measure("parquet", Billing.HEAP).median());
        print("Output as JSON", files.measure("json", Billing.HEAP).median());
        sinks(files, logs);
        besideItsTransport("A socket", USUAL + "/socket", "receive", logs);
        print("HTTP", new HttpLoad(bench).billingSpeed(logs));
        fromKafka(logs);
        for (LogFormat format : List.of(LogFormat.JSON, LogFormat.CADDY, LogFormat.CSV, LogFormat.W3C)) {
            fromFiles(format.toString(), Tracker.USUAL.writtenAs(format, Packing.NONE));
        }
        for (Packing wrapper : List.of(Packing.DOCKER, Packing.CRI, Packing.SYSLOG)) {
            fromFiles(wrapper.toString(), Tracker.USUAL.writtenAs(LogFormat.NGINX, wrapper));
        }
        Tracker gzipped = Tracker.USUAL.writtenAs(LogFormat.NGINX, Packing.GZIP);
        besideItsTransport("Gzip", Billing.inputOf(gzipped), "inflate", billing.write(gzipped, billing.lines()));
    }

    private void sinks(Comparison files, TrackerLogs logs) throws IOException {
        sink("`countOnce` of RDDs", "sink-rdd", files);
        sink("`countOnce` of Datasets", "sink-dataset", files);
        sink("`count`", "sink-dstream", files);
        sink("`countBatch`", "sink-query", files);
        sink("`countClicks`, behind a SparkSieve", "sink-clicks", files.checking(logs::requireValidClicks));
    }

    private void sink(String method, String implementation, Comparison files) throws IOException {
        print(
                "SparkSink: " + method,
                files.measure(implementation, Billing.HEAP_OF_PEERS).median());
    }

    private void fromFiles(String label, Tracker tracker) throws IOException {
        TrackerLogs logs = billing.write(tracker, billing.lines());
        print(
                label,
                new Comparison(bench, Billing.inputOf(tracker), billing.lines(), logs::requireExact)
                        .measure("broadcast", Billing.HEAP)
                        .median());
    }

    private void fromKafka(TrackerLogs logs) throws IOException {
        try (KafkaProcess kafka = new KafkaProcess(bench.folder())) {
            String topic = kafka.newTopic(4, Map.of());
            try (KafkaProducer<String, String> producer = kafka.producer(Map.of("linger.ms", 50))) {
                for (Path log : MoreFiles.listFiles(bench.folder().resolve("logs")).stream()
                        .sorted()
                        .toList()) {
                    try (Stream<String> lines = Files.lines(log)) {
                        lines.forEach(line -> {
                            var unused = producer.send(new ProducerRecord<>(topic, line));
                        });
                    }
                }
            }
            besideItsTransport("Kafka", USUAL + "/kafka/" + kafka.servers() + "/" + topic, "consume", logs);
        }
    }

    private void besideItsTransport(String label, String input, String transport, TrackerLogs logs) throws IOException {
        Comparison comparison = new Comparison(bench, input, billing.lines(), logs::requireExact);
        print(label, comparison.measure("broadcast", Billing.HEAP).median());
        print(
                label + ", the transport alone",
                comparison
                        .checking(redis -> {})
                        .measure(transport, Billing.HEAP)
                        .median());
    }

    private void print(String label, double speed) {
        System.out.printf(Locale.ROOT, "| %s | %.2f | %.0f%% |%n", label, speed, 100 * speed / plain);
    }
}
