package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.tracker.FunnelLogs;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.workload.PairedLines;
import dev.clicksieve.domain.text.SafeText;
import java.io.IOException;

/** The billing job with both joins beside Flink, and one join alone with many partners and with a hot key. */
record Joins(Bench bench) {
    void besideFlink() throws IOException {
        long lines = bench.lines() / 2;
        FunnelLogs logs = FunnelLogs.write(Tracker.USUAL, bench.seed(), bench.folder(), lines);
        Comparison.header("The billing job with both joins", lines, "lines");
        new Comparison(bench, Billing.inputOf(Tracker.USUAL), lines, logs::requireExact)
                .inEveryRound()
                .run("Clicksieve", "joins")
                .run("Clicksieve in a 1 GiB heap", "joins", Billing.HEAP)
                .run("Flink, heap state", "flink-joins");
    }

    void alone() throws IOException {
        Drain.header();
        drain("a million keys", PairedLines.byKey(bench.lines() / 2, 1_000_000));
        drain("one key", PairedLines.byKey(bench.lines() / 2, 1));
        long impressions = 5 * bench.lines();
        drain(SafeText.number(impressions) + " impressions", PairedLines.byId(impressions));
        System.out.println("\n- Redis holds " + bench.redis().bytesUsed() / impressions + " bytes an impression");
    }

    private void drain(String label, PairedLines lines) throws IOException {
        bench.startOver();
        Drain.measure(bench, label, "1g", lines.writeTo(bench.folder()).pipeline(bench.redis()));
        lines.requireExact(bench.redis());
    }
}
