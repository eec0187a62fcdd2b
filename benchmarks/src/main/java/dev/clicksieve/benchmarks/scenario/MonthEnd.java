package dev.clicksieve.benchmarks.scenario;

import com.google.common.base.Preconditions;
import dev.clicksieve.benchmarks.workload.MonthOfClicks;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalDate;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Closing a month beside a live job, and finding the lines behind one of its numbers, each as a whole process. */
record MonthEnd(Bench bench) {
    private static final String HEAP = "-Xmx512m";
    private static final Duration LINE_EVERY = Duration.ofMillis(20);

    private static final int TIMES_THE_LINES = 5;

    void measure() throws IOException {
        long lines = TIMES_THE_LINES * bench.lines();
        System.out.println("\nThe end of a month of " + SafeText.number(lines) + " lines\n");
        MonthOfClicks month = new MonthOfClicks(bench.seed());
        month.writeTo(bench.folder(), lines);
        bench.use(MonthOfClicks.PIPELINE + "store: redis://127.0.0.1:"
                + bench.redis().port());
        Child drain = bench.start("-Xmx2g", "run", Bench.FILE, "--drain");
        // The drain takes longer than succeeds would wait.
        drain.handle().onExit().join();
        drain.succeeds();
        String ofTheDay = " --where ad.campaign=" + MonthOfClicks.CAMPAIGN + " --from " + MonthOfClicks.DAY + " --to "
                + LocalDate.parse(MonthOfClicks.DAY).plusDays(1);
        long found = time("lines " + Bench.FILE + " --count report --measure gross" + ofTheDay)
                        .out()
                        .lines()
                        .count()
                - 1;
        Preconditions.checkState(
                found == month.clicksOfTheDay(), "lines has found %s of %s", found, month.clicksOfTheDay());
        time("close " + Bench.FILE + " report --to 2024-02-01 --dry-run --format csv");
        closeBesideALiveJob(month);
        time("statement " + Bench.FILE + " report --total --format csv");
        time("close " + Bench.FILE + " report --dry-run");
    }

    private Child time(String command) {
        long start = System.nanoTime();
        Child child = bench.start(HEAP, command.split(" ", -1)).succeeds();
        System.out.println("- `" + command + "`: " + Bench.millisSince(start) + " ms");
        return child;
    }

    /** The job gets a line of today every 20 ms, so that it has something to commit in every batch. */
    private void closeBesideALiveJob(MonthOfClicks month) throws IOException {
        bench.use(Files.readString(bench.folder().resolve(Bench.FILE)) + "\nbatch: {interval: 50ms}");
        try (Child run = bench.start(Billing.HEAP, "run", Bench.FILE).says("Running")) {
            long deadline = System.nanoTime() + Duration.ofSeconds(10).toNanos();
            var unused = longestPauseWhile(() -> System.nanoTime() < deadline, month);
            CompletableFuture<Child> close = CompletableFuture.supplyAsync(
                    () -> time("close " + Bench.FILE + " report --to 2024-02-01 --yes --format csv"));
            long longest = longestPauseWhile(() -> !close.isDone(), month);
            System.out.println(
                    "- its rows: " + SafeText.number(close.join().out().lines().count() - 1)
                            + "; the longest time between two commits meanwhile: " + longest + " ms");
        }
    }

    private long longestPauseWhile(BooleanSupplier goesOn, MonthOfClicks month) throws IOException {
        long longest = 0;
        for (long last = bench.redis().lastCommit(); goesOn.getAsBoolean(); Rig.pause(LINE_EVERY)) {
            Files.writeString(
                    bench.folder().resolve("logs/clicks.log"),
                    month.lineAt(System.currentTimeMillis()) + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            long now = bench.redis().lastCommit();
            longest = Math.max(longest, now - last);
            last = now;
        }
        return longest;
    }
}
