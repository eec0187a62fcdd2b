package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** De-duplication as its keys grow: its speed, its size in Redis, a restart, and {@code explain}. */
record ManyKeys(Bench bench) {
    private static final String HEAP = "1g";

    void measure() throws IOException {
        String pipeline = bench.pipeline("{files: logs}", WorkloadLimit.REPEATS);
        measure(pipeline, bench.lines());
        measure(pipeline, 10 * bench.lines());
    }

    private void measure(String pipeline, long lines) throws IOException {
        Workload workload =
                new Workload(Workload.Dialect.PLAIN, WorkloadLimit.REPEATS, lines).writeTo(bench.folder(), lines);
        BenchRedis redis = bench.redis();
        redis.ask("CONFIG", "SET", "latency-monitor-threshold", "1");
        redis.ask("LATENCY", "RESET");
        Drain.header();
        Drain.measure(bench, "de-duplication of " + SafeText.number(workload.limitKeys()) + " keys", HEAP, pipeline);
        String longest = redis.ask("LATENCY", "LATEST").replaceFirst("(?sm).*^command\\n\\d+\\n\\d+\\n(\\d+).*", "$1");
        workload.requireExact(bench.redis());
        System.out.println("\n- Redis holds " + redis.bytesUsed() / workload.limitKeys()
                + " bytes a key, and its longest command took " + longest + " ms");

        Path more = bench.folder().resolve("logs/more.log");
        Workload.write(more, Stream.generate(workload::next).limit(10_000));
        System.out.println("- a restart, up to the end of 10,000 more lines: "
                + bench.millisOf("-Xmx" + HEAP, "run", Bench.FILE, "--drain") + " ms");
        String click = "1700010000000,u0000001,click,ch1,p000001,keyword";
        System.out.println("- explain: " + bench.millisOf("-Xmx" + HEAP, "explain", Bench.FILE, click) + " ms");
        Files.delete(more);
        bench.startOver();
    }
}
