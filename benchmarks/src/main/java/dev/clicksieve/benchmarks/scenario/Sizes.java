package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The real command, from cold, on large inputs, lists and tables. */
record Sizes(Bench bench) {

    void measure() throws IOException {
        String usual = bench.pipeline("{files: logs}", WorkloadLimit.NONE);
        Drain.header();
        drain("the workload", "512m", usual, bench.workload(10 * bench.lines()));
        Workload workload = bench.workload(bench.lines());
        drain("the workload", "512m", usual, workload);

        Stream<String> others = IntStream.range(Workload.USERS / 10, 10_000_000).mapToObj(i -> "x" + i);
        Workload.write(bench.folder().resolve("large.txt"), Stream.concat(workload.blacklist(), others));
        drain("a list of 10M entries", "2g", usual.replace("blacklist.txt", "large.txt"), workload);
        storedTable(usual, workload);
    }

    /** The table is keyed on the user, so that its million keys do not fit the cache. */
    private void storedTable(String usual, Workload workload) throws IOException {
        Stream<String> members = IntStream.range(0, 5_000_000).mapToObj(i -> workload.user(i) + ",tier" + i % 5);
        Workload.write(bench.folder().resolve("members.csv"), Stream.concat(Stream.of("id,tier"), members));
        String pipeline = usual.replace("tables:\n", "tables:\n  member: {field: user, key: id}\n")
                .replace("channels: {by: [channel]}", "channels: {by: [channel], only: {member.tier: {not: [\"\"]}}}");
        bench.use(pipeline);
        long seconds = bench.millisOf("-Xmx256m", "table", "load", Bench.FILE, "member", "members.csv") / 1000;
        drain("a table of 5M rows in Redis (loaded in " + seconds + " s with a 256m heap)", "1g", pipeline, workload);
    }

    private void drain(String label, String heap, String pipeline, Workload workload) throws IOException {
        Drain.measure(bench, label, heap, pipeline);
        workload.requireExact(bench.redis());
        bench.startOver();
    }
}
