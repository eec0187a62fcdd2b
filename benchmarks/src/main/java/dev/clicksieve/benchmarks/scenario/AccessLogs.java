package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.workload.AccessLogWorkload;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A tracker's combined log, counted by URL parameters and the client, beside GoAccess on the same file. */
record AccessLogs(Bench bench) {

    void measure() throws IOException {
        AccessLogWorkload workload = new AccessLogWorkload(bench.folder(), bench.lines());
        Drain.header();
        drain("three parameters and client-ip", "", "", workload);
        String browser = "browser: {from: agent, take: browser}";
        drain("the same, and a count by browser", browser, "browsers: {by: [browser]}", workload);
        String reach = "reach: {by: [site], distinct: uid, measures: {clients: {distinct: client}}}";
        drain("the same, and distinct users and clients", "", reach, workload);
        goAccess();
    }

    private void drain(String label, String field, String count, AccessLogWorkload workload) throws IOException {
        Drain.measure(bench, label, "1g", AccessLogWorkload.pipeline(field, count, bench.redis()));
        workload.requireExact(bench.redis());
        bench.startOver();
    }

    /** GoAccess is slow enough for a hundredth of the lines to give its rate. */
    private void goAccess() throws IOException {
        if (Rig.onPath("goaccess").isEmpty()) {
            System.out.println("\nGoAccess is not installed, and was not measured.");
            return;
        }
        long lines = bench.lines() / 100;
        try (Stream<String> all = Files.lines(bench.folder().resolve("access.log"))) {
            Workload.write(bench.folder().resolve("start.log"), all.limit(lines));
        }
        List<String> command = List.of(
                "goaccess",
                "start.log",
                "--no-global-config",
                "--no-progress",
                "--log-format=%^ %^[%d:%t %^] \"%r\" %s %b \"%R\" \"%u\" ~h{,\" }",
                "--date-format=%d/%b/%Y",
                "--time-format=%T",
                "--output=report.json");
        long start = System.nanoTime();
        new Child(bench.folder(), command).succeeds();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!Files.readString(bench.folder().resolve("report.json"))
                .matches("(?s).*\"valid_requests\": ?" + lines + ",.*")) {
            throw new IllegalStateException("GoAccess did not count every line");
        }
        System.out.printf(
                Locale.ROOT, "%nGoAccess read the first hundredth at %,.0f lines a second.%n", lines / seconds);
    }
}
