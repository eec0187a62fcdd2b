package dev.clicksieve.benchmarks.scenario;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Packing;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The billing job on the family of trackers' logs. Clicksieve has a heap of 1 GiB, and the peers have 4. */
record Billing(Bench bench) {
    static final String HEAP = "-Xmx1g";
    static final String HEAP_OF_PEERS = "-Xmx4g";
    private static final int DRAWN_MEMBERS = 4;

    /** The usual member beside all peers, and through the whole command from cold. */
    void usual() throws IOException {
        TrackerLogs logs = write(Tracker.USUAL, lines());
        Comparison.header("The billing job on " + Tracker.USUAL, lines(), "lines");
        comparisonOf(Tracker.USUAL, logs, lines())
                .run("Clicksieve", "broadcast", HEAP)
                .run("Flink, heap state", "flink-hashmap")
                .run("Flink, RocksDB", "flink-rocksdb")
                .run("A hard-wired scanner that checks nothing (the ceiling)", "scanner");
        bench.startOver();
        Drain.header();
        Drain.measure(
                bench, "the billing job", "1g", TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", bench.redis()));
        logs.requireExact(bench.redis());
        System.out.println("\n- Redis holds " + bytesOfAKey() + " bytes for each key of the limit double-click");
    }

    /** It has four times the lines, so that the JVMs have time to warm up. */
    void onACluster() throws IOException {
        TrackerLogs logs = write(Tracker.USUAL, 4 * lines());
        System.out.println("\nThe billing job\n");
        ClusterDrain.measure(bench, TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", bench.redis()), 4 * lines());
        logs.requireExact(bench.redis());
    }

    void family() throws IOException {
        besideFlink("The family of nginx logs", Tracker.family(bench.seed(), DRAWN_MEMBERS));
    }

    void formats() throws IOException {
        besideFlink(
                "The usual log in other formats",
                List.of(
                        Tracker.USUAL.writtenAs(LogFormat.NGINX, Packing.GZIP),
                        Tracker.USUAL.writtenAs(LogFormat.JSON, Packing.NONE),
                        Tracker.USUAL.writtenAs(LogFormat.CADDY, Packing.NONE),
                        Tracker.USUAL.writtenAs(LogFormat.CSV, Packing.NONE),
                        Tracker.USUAL.writtenAs(LogFormat.W3C, Packing.NONE)));
    }

    void growth() throws IOException {
        System.out.println("\nOne thing changed\n\n| | M lines/s | of the usual speed |\n|---|--:|--:|");
        Tracker.Ads ads = Tracker.USUAL.ads();
        double usual = speedOn(Tracker.USUAL, lines());
        printShare("The usual log", usual, usual);
        printShare("5% bad lines", speedOn(Tracker.USUAL.withBadLines(5), lines()), usual);
        Tracker.Ads moreAds = new Tracker.Ads(10 * ads.count(), ads.campaigns(), true);
        printShare("Ten times the ads", speedOn(Tracker.USUAL.with(moreAds), lines()), usual);
        Tracker.Ads moreCampaigns = new Tracker.Ads(ads.count(), 10 * ads.campaigns(), true);
        printShare("Ten times the campaigns", speedOn(Tracker.USUAL.with(moreCampaigns), lines()), usual);
        printShare("Ten times the lines, and so the keys", speedOn(Tracker.USUAL, 10 * lines()), usual);
    }

    void network() throws IOException {
        TrackerLogs logs = write(Tracker.USUAL, lines());
        logs.writeDatedTables(bench.folder());
        inTurns("With ten prices an ad, 50 zones and total budgets", "network", logs::requireExactOverAllDays);
    }

    void clickFarm() throws IOException {
        inTurns(
                "With a limit on the distinct users of each network",
                "farm",
                write(Tracker.USUAL, lines())::requireExact);
    }

    /** The job with and without something, in turns, as the machine's speed drifts. */
    private void inTurns(String label, String implementation, Consumer<BenchRedis> check) throws IOException {
        System.out.println("\n" + label + "\n\n| | M lines/s | of the usual speed |\n|---|--:|--:|");
        Comparison comparison = new Comparison(bench, inputOf(Tracker.USUAL), lines(), check);
        for (int turn = 0; turn < 2; turn++) {
            double usual = comparison.measure("broadcast", HEAP).median();
            printShare("The billing job", usual, usual);
            printShare(label, comparison.measure(implementation, HEAP).median(), usual);
        }
    }

    private void besideFlink(String title, List<Tracker> trackers) throws IOException {
        System.out.printf(
                Locale.ROOT,
                "%n%s, seed %d, %,d lines each%n%n| M lines/s | Clicksieve | Flink, heap state | faster by | the ceiling |%n|---|--:|--:|--:|--:|%n",
                title,
                bench.seed(),
                lines());
        for (Tracker tracker : trackers) {
            Comparison comparison = comparisonOf(tracker, write(tracker, lines()), lines());
            double own = comparison.measure("broadcast", HEAP).median();
            double flink = comparison.measure("flink-hashmap", HEAP_OF_PEERS).median();
            String ceiling = tracker.equals(tracker.writtenAs(LogFormat.NGINX, Packing.NONE))
                    ? String.format(
                            Locale.ROOT,
                            "%.2f",
                            comparison.measure("scanner", HEAP_OF_PEERS).median())
                    : "";
            System.out.printf(
                    Locale.ROOT, "| %s | %.2f | %.2f | %.1f | %s |%n", tracker, own, flink, own / flink, ceiling);
        }
    }

    private double speedOn(Tracker tracker, long lines) throws IOException {
        return comparisonOf(tracker, write(tracker, lines), lines)
                .measure("broadcast", HEAP)
                .median();
    }

    private static void printShare(String label, double speed, double usual) {
        System.out.printf(Locale.ROOT, "| %s | %.2f | %.0f%% |%n", label, speed, 100 * speed / usual);
    }

    long lines() {
        return bench.lines() / 2;
    }

    static String inputOf(Tracker tracker) {
        return "billing/" + tracker.lines().format() + "/" + tracker.lines().packing();
    }

    TrackerLogs write(Tracker tracker, long lines) throws IOException {
        Path logs = bench.folder().resolve("logs");
        if (Files.exists(logs)) {
            MoreFiles.deleteRecursively(logs, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return TrackerLogs.write(tracker, bench.seed(), bench.folder(), lines);
    }

    private Comparison comparisonOf(Tracker tracker, TrackerLogs logs, long lines) {
        return new Comparison(bench, inputOf(tracker), lines, logs::requireExact);
    }

    private long bytesOfAKey() {
        try (var redis = bench.redis().connect()) {
            long bytes = 0;
            long keys = 0;
            for (String window : redis.keys(BenchRedis.KEYS + "usage:double-click:*")) {
                bytes += redis.memoryUsage(window, 0);
                keys += Long.parseLong(redis.hget(window, "keys"));
            }
            return Math.round((double) bytes / keys);
        }
    }
}
