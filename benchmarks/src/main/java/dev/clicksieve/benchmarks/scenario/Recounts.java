package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A recount of the workload beside a fresh run of it, and how long a recount holds up a live job. */
record Recounts(Bench bench) {
    private static final String HEAP = "-Xmx1g";

    void measure() throws IOException {
        measure(WorkloadLimit.NONE, bench.lines());
        measure(WorkloadLimit.REPEATS, bench.lines());
    }

    private void measure(WorkloadLimit limit, long lines) throws IOException {
        System.out.println("\nRecounting " + SafeText.number(lines) + " lines. " + limit.title + "\n");
        Workload workload = new Workload(Workload.Dialect.PLAIN, limit, lines + 10_000).writeTo(bench.folder(), lines);
        bench.use(bench.pipeline("{files: logs}", limit));
        List<Long> fresh = new ArrayList<>();
        List<Long> recounted = new ArrayList<>();
        for (int round = 0; round < bench.rounds(); round++) {
            bench.startOver();
            fresh.add(bench.millisOf(HEAP, "run", Bench.FILE, "--drain"));
            recounted.add(bench.millisOf(HEAP, "recount", Bench.FILE, "--yes"));
            workload.requireExact(bench.redis());
        }
        System.out.println("- the whole command, in ms: a fresh run " + fresh + ", a recount " + recounted);
        System.out.println("- the longest time between two commits of a live job during a recount: "
                + longestPause(workload) + " ms");
        workload.requireExact(bench.redis());
    }

    /** The job gets a line every 20 ms, so that it has something to commit in every batch. */
    private long longestPause(Workload workload) throws IOException {
        Path log = bench.folder().resolve("logs/live.log");
        long longest = 0;
        try (Child run = bench.start(HEAP, "run", Bench.FILE).says("Running")) {
            for (int line = 0; line < 500; line++) {
                append(log, workload);
            }
            try (Child recount = bench.start(HEAP, "recount", Bench.FILE, "--yes")) {
                long last = bench.redis().lastCommit();
                for (int afterwards = 0;
                        afterwards < 250;
                        afterwards += recount.handle().isAlive() ? 0 : 1) {
                    append(log, workload);
                    long now = bench.redis().lastCommit();
                    longest = Math.max(longest, now - last);
                    last = now;
                }
                recount.succeeds();
            }
            Rig.until("all lines are read", () -> bench.redis().linesRead() == workload.lines());
        }
        Files.delete(log);
        return longest;
    }

    private static void append(Path log, Workload workload) throws IOException {
        Files.writeString(log, workload.next() + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Rig.pause(Duration.ofMillis(20));
    }
}
