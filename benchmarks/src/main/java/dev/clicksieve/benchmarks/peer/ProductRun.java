package dev.clicksieve.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.benchmarks.tracker.FunnelLogs;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.launcher.Main;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.RedisClient;

/** Clicksieve as it ships: an ordinary pipeline file, and {@code run --drain}. */
final class ProductRun {
    private static final String DEVICE_AND_DOMAIN =
            "  device: {from: agent, take: device}\n  site: {from: referrer, take: domain}\n";

    private static final String CLICK_FARM =
            "  click-farm: {only: {event: [click]}, by: [network], distinct: uid, max: 50, per: 1h}\n";

    private ProductRun() {}

    /** @param edit changes the text of the pipeline file */
    static Path writePipeline(Environment environment, UnaryOperator<String> edit) throws IOException {
        return Files.writeString(Path.of(environment.folder(), "pipeline.yaml"), edit.apply(pipelineOf(environment)));
    }

    static String pipelineOf(Environment environment) throws IOException {
        String source = environment.isOverASocket()
                ? "{connect: " + environment.serveLogs() + "}"
                : environment.kafka().isEmpty()
                        ? "{files: logs}"
                        : "{kafka: {servers: '%s', topic: %s}}"
                                .formatted(environment.kafka().toArray());
        return environment.isBilling()
                ? TrackerLogs.pipeline(environment.trackerFormat(), environment.packing(), source, environment.redis())
                : Workload.pipeline(
                        source,
                        environment.input().equals("json") ? "json" : "csv",
                        environment.limit(),
                        environment.redis());
    }

    static Duration run(Environment environment, String strategy) throws IOException {
        return run(environment, pipeline -> pipeline + "strategy: " + strategy);
    }

    /** The billing job with one more count. It throws unless that has each counted line. */
    static Duration withDeviceAndDomain(Environment environment) throws IOException {
        Duration time = run(
                environment,
                pipeline -> pipeline.replace("fields:\n", "fields:\n" + DEVICE_AND_DOMAIN)
                        .replace("counts:\n", "counts:\n  sites: {by: [device, site]}\n"));
        try (RedisClient redis = environment.redis().connect()) {
            long lines = redis.hvals(BenchRedis.COUNTS + "sites").stream()
                    .mapToLong(Long::parseLong)
                    .sum();
            Preconditions.checkState(
                    String.valueOf(lines).equals(redis.hget(BenchRedis.LEDGER, "counted")), "the sites are wrong");
        }
        return time;
    }

    static Duration asAnAdNetwork(Environment environment) throws IOException {
        return run(environment, TrackerLogs::asAnAdNetworkHasIt);
    }

    /** No network of the log has so many users, so the report stays the same. */
    static Duration withADistinctLimit(Environment environment) throws IOException {
        return run(
                environment,
                pipeline -> pipeline.replace("fields:\n", "fields:\n  network: {from: client, take: network}\n")
                        .replace("limits:\n", "limits:\n" + CLICK_FARM));
    }

    static Duration withBothJoins(Environment environment) throws IOException {
        return run(environment, FunnelLogs::withBothJoins);
    }

    /** The results are then copied to Redis, where they are checked as any others are. */
    static Duration onSqlite(Environment environment) throws IOException {
        Path file = writePipeline(environment, pipeline -> pipeline.replaceFirst("store: .*\n", ""));
        long start = drain(file);
        try (Store store = PipelineFile.read(file, Map.of()).store().open();
                RedisClient redis = environment.redis().connect();
                AbstractPipeline copy = redis.pipelined()) {
            for (String hash : store.hashes()) {
                store.scan(hash, (field, value) -> copy.hset((BenchRedis.KEYS + hash).getBytes(UTF_8), field, value));
            }
        }
        return Duration.ofMillis(environment.redis().lastCommit() - start);
    }

    private static Duration run(Environment environment, UnaryOperator<String> edit) throws IOException {
        long start = drain(writePipeline(environment, edit));
        return Duration.ofMillis(environment.redis().lastCommit() - start);
    }

    /** The time ends with the last roll. It throws unless the output has each counted line. */
    static Duration withOutput(Environment environment, String format) throws IOException {
        Path out = Path.of("out");
        long start = drain(
                writePipeline(environment, pipeline -> pipeline + "output: {files: out, format: " + format + "}"));
        long end = Files.getLastModifiedTime(out.resolve("_commits")).toMillis();
        long lines = 0;
        for (Path file : MoreFiles.listFiles(out.resolve("clicks"))) {
            lines += linesIn(file);
        }
        MoreFiles.deleteRecursively(out, RecursiveDeleteOption.ALLOW_INSECURE);
        Preconditions.checkState(
                String.valueOf(lines).equals(environment.redis().ask("HGET", BenchRedis.LEDGER, "counted")),
                "the output is wrong");
        return Duration.ofMillis(end - start);
    }

    private static long linesIn(Path file) throws IOException {
        if (file.toString().endsWith(".parquet")) {
            try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
                return reader.getRecordCount();
            }
        }
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }

    /** Returns when the run was ready, in epoch milliseconds. */
    private static long drain(Path file) {
        AtomicLong started = new AtomicLong();
        StringWriter said = new StringWriter() {
            @Override
            public void write(String text, int from, int length) {
                super.write(text, from, length);
                started.compareAndSet(0, text.startsWith("Running") ? System.currentTimeMillis() : 0);
            }
        };
        if (Main.execute(new PrintWriter(said), new PrintWriter(said), "run", file.toString(), "--drain") != 0) {
            throw new IllegalStateException(said.toString());
        }
        return started.get();
    }
}
