package dev.clicksieve.benchmarks.scenario;

import dev.clicksieve.benchmarks.peer.TimedRun;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Runs implementations one after another on one workload, each in a JVM of its own, and prints a row for each. */
final class Comparison {
    private final Bench bench;
    private final long lines;
    private final String input;
    private Consumer<BenchRedis> check;
    private boolean takesEveryRound;
    private double firstMedian;
    private String peak = "";

    /** The check throws if a run has left wrong results. */
    Comparison(Bench bench, String input, long lines, Consumer<BenchRedis> check) {
        this.bench = bench;
        this.input = input;
        this.lines = lines;
        this.check = check;
    }

    static void header(String title, long lines, String unit) {
        System.out.println("\n" + title + ", " + SafeText.number(lines) + " " + unit
                + "\n\n| | M lines/s | range | cold | the first is faster by | peak MiB |\n|---|--:|--:|--:|--:|--:|");
    }

    /** Checks the runs from here on in another way. */
    Comparison checking(Consumer<BenchRedis> other) {
        check = other;
        return this;
    }

    /** Makes all the warm runs, however long they are. */
    Comparison inEveryRound() {
        takesEveryRound = true;
        return this;
    }

    Comparison run(String label, String implementation) throws IOException {
        return run(label, implementation, "-Xmx4g");
    }

    Comparison run(String label, String implementation, String heap) throws IOException {
        Rates rates = measure(implementation, heap);
        firstMedian = firstMedian == 0 ? rates.median() : firstMedian;
        System.out.println("| " + label + " | " + rates.columns(firstMedian) + " | " + peak + " |");
        return this;
    }

    /** Runs an implementation without printing a row. */
    Rates measure(String implementation, String heap) throws IOException {
        Rates rates = new Rates(lines);
        List<String> command = Rig.java(
                TimedRun.classPathOf(implementation, System.getProperty("java.class.path")),
                heap,
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                TimedRun.class.getName(),
                implementation,
                String.valueOf(bench.redis().port()),
                input,
                String.valueOf(lines));
        try (Child jvm = new Child(bench.folder(), command)) {
            for (int round = 0; takesEveryRound ? round <= bench.rounds() : !rates.areEnough(bench.rounds()); round++) {
                bench.startOver();
                String[] result = answerOf(jvm, round).split(" ", 2);
                check.accept(bench.redis());
                rates.add(Long.parseLong(result[0]));
                peak = result[1];
            }
        }
        return rates;
    }

    private static String answerOf(Child jvm, int round) throws IOException {
        jvm.in().write('\n');
        jvm.in().flush();
        while (jvm.out().lines().count() <= round && jvm.handle().isAlive()) {
            Rig.pause(Duration.ofMillis(100));
        }
        return jvm.out().lines().skip(round).findFirst().orElseThrow(() -> new IllegalStateException(jvm.err()));
    }
}
