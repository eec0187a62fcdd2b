package dev.clicksieve.benchmarks.scenario;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.rig.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;

/** What a group is measured with: an empty folder, a Redis of its own, and the sizes that were asked for. */
record Bench(Path folder, BenchRedis redis, long lines, int rounds, long seed) {
    /** The pipeline file that commands are given. */
    static final String FILE = "p.yaml";

    /** Writes the plain workload's list and table, and this many of its lines. */
    Workload workload(long count) throws IOException {
        return new Workload(Workload.Dialect.PLAIN).writeTo(folder, count);
    }

    String pipeline(String source, WorkloadLimit limit) {
        return Workload.pipeline(source, "csv", limit, redis);
    }

    void use(String pipeline) throws IOException {
        Files.writeString(folder.resolve(FILE), pipeline);
    }

    /** The state folders go too, or the next run would find that the store has lost its commits. */
    void startOver() throws IOException {
        redis.flush();
        if (Files.exists(folder.resolve("state"))) {
            MoreFiles.deleteRecursively(folder.resolve("state"), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Starts the real command. */
    Child start(String javaOptions, String... arguments) {
        return start(Map.of("JAVA_OPTS", javaOptions), arguments);
    }

    Child start(Map<String, String> environment, String... arguments) {
        String script = Path.of("clicksieve").toAbsolutePath().toString();
        return new Child(
                folder, Stream.concat(Stream.of(script), Stream.of(arguments)).toList(), environment);
    }

    /** Runs the real command to its end, which must be a success. */
    long millisOf(String javaOptions, String... arguments) {
        long start = System.nanoTime();
        start(javaOptions, arguments).succeeds();
        return millisSince(start);
    }

    /** The least delay that more than this share of them keep to, or the longest for 100. */
    static long percentile(int percent, Collection<Long> millis) {
        return millis.stream().sorted().toList().get(Math.min(millis.size() - 1, millis.size() * percent / 100));
    }

    static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }
}
