package dev.clicksieve.benchmarks.peer;

import com.google.common.base.Preconditions;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.launcher.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;

/** Clicksieve as it ships: an ordinary pipeline file, and {@code run --drain}. */
final class ProductRun {
    private ProductRun() {}

    /** @param settings are added to the pipeline file */
    static Path writePipeline(Environment environment, String settings) throws IOException {
        String[] input = environment.input().split("/", -1);
        String source = switch (input[0]) {
            case "socket" -> "{connect: " + environment.serveLogs() + "}";
            case "kafka" -> "{kafka: {servers: '" + input[1] + "', topic: " + input[2] + "}}";
            default -> "{files: logs}";
        };
        String pipeline = environment.isBilling()
                ? TrackerLogs.pipeline(environment.trackerFormat(), source, environment.redis())
                : Workload.pipeline(
                        source, input[0].equals("json") ? "json" : "csv", environment.limit(), environment.redis());
        return Files.writeString(Path.of("pipeline.yaml"), pipeline + settings);
    }

    static Duration run(Environment environment, String strategy) throws IOException {
        long start = drain(writePipeline(environment, "strategy: " + strategy));
        return Duration.ofMillis(environment.redis().lastCommit() - start);
    }

    /** The time ends with the last roll. It throws unless the output has each counted line. */
    static Duration withOutput(Environment environment, String format) throws IOException {
        Path out = Path.of("out");
        long start = drain(writePipeline(environment, "output: {files: out, format: " + format + "}"));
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
