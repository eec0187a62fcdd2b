package dev.clicksieve.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.acceptance.rig.Tripwire;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.fixture.Scenario;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import dev.clicksieve.rig.SmallDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A real run on a Redis of its own, and the faults that it has to get through without a change in its numbers. */
final class Faults implements AutoCloseable {
    private static final List<Duration> CLOCK_STEPS =
            List.of(Duration.ofSeconds(-2), Duration.ofHours(-1), Duration.ofHours(1), Duration.ofDays(2));

    final RedisProcess redis;
    final Project project;
    volatile Child run;
    int runsEnded;
    int recountsDone;

    private final Scenario scenario;
    private final Random random;
    private final Tripwire wire;
    private final SmallDisk disk;
    private final SteppedClock clock;
    private final String pace;
    private int edits;
    private String suffixOfLimits = "";

    /** The source is a whole setting, with its key. The output and the state folder are put on the disk. */
    Faults(Scenario scenario, Path folder, String source, int maxRate, SmallDisk disk, Random random)
            throws IOException {
        this.scenario = scenario;
        this.random = random;
        this.disk = disk;
        this.pace = "batch: {interval: 100ms" + (maxRate > 0 ? ", max-rate: " + maxRate : "") + "}";
        this.clock = new SteppedClock(folder);
        this.redis = SharedRedis.ofOnesOwn(folder);
        this.wire = new Tripwire(redis.port());
        for (String name : List.of("out", ".clicksieve")) {
            Files.createSymbolicLink(
                    folder.resolve(name), Files.createDirectory(disk.root().resolve(name)));
        }
        this.project = scenario.project(
                        folder, source + "\noutput: {files: out, roll: 700ms}\n" + pace + "\nstore: " + wire.url())
                .edit("counts:\n", "counts:\n  published: {by: [time], publish: {key: screen, as: sorted-set}}\n");
        // The entries that matter come last, so that any part of a file lacks them.
        List<String> spare =
                IntStream.range(0, 200).mapToObj(i -> "10.99.0." + i + "\n").toList();
        project.write(scenario.listFile(), String.join("", spare) + project.read(scenario.listFile()));
        String[] table = project.read("ads.csv").split("\n", 2);
        project.write(
                "ads.csv",
                table[0] + "\n"
                        + IntStream.range(0, 200)
                                .mapToObj(i -> spareRow("spare" + i))
                                .collect(Collectors.joining()) + table[1]);
        this.run = start("run", "p.yaml").says("Running");
    }

    /** Stops the run, gives the limits their first names back, and drains the source. */
    void finish() {
        run.signal("TERM").succeeds();
        renameLimits("");
        project.edit(pace, "batch: {interval: 100ms}");
        start("run", "p.yaml", "--drain").succeeds();
    }

    /** A version of a table may differ from the one before it, but never in a row that a line uses. */
    Child recount() {
        return start("recount", "p.yaml", "--yes", "--accept", "ad");
    }

    @Override
    public void close() throws IOException {
        run.close();
        wire.close();
        redis.close();
    }

    List<Runnable> everyFault() {
        List<Runnable> faults = new ArrayList<>(List.of(
                this::killAtRandom,
                this::flush,
                this::editThePipelineFile,
                this::loseLastCommits,
                this::runOutOfMemory,
                this::killARecount,
                this::recountThroughAnotherFault,
                this::startASecondRun,
                this::crashBetweenTwoRuns,
                this::reloadHalfWay,
                this::stepTheClock,
                this::fillTheDisk,
                this::renameTheLimits));
        for (Tripwire.Step step : EnumSet.range(Tripwire.Step.READING_LIMITS, Tripwire.Step.AFTER_EXEC)) {
            faults.add(() -> wire.breakAt(step, this::killAndRestart));
        }
        for (Tripwire.Step step : EnumSet.range(Tripwire.Step.BEFORE_EXEC, Tripwire.Step.LATE_EXEC)) {
            faults.add(() -> wire.breakAt(step, () -> {}));
        }
        return faults;
    }

    void untilItCommits() {
        Supplier<String> batch =
                () -> redis.ask("HGET", "clicksieve:{model}:head", "batch-id").replace("none", "");
        String before = batch.get();
        Rig.until(
                "the run commits", () -> !run.handle().isAlive() || !batch.get().equals(before));
        assertThat(run.handle().isAlive()).as(run.err()).isTrue();
    }

    void stopAndRestart() {
        run.signal("TERM").succeeds();
        killAndRestart();
    }

    private void killAndRestart() {
        run.close();
        runsEnded++;
        run = start("run", "p.yaml");
    }

    private void killAtRandom() {
        Rig.pause(Duration.ofMillis(random.nextInt(500)));
        killAndRestart();
    }

    /** Redis goes back to before some blocks of a limit's log were compacted away, while the run keeps its working tables. */
    void rollBackAcrossACompaction() {
        for (boolean isCompacted = false; !isCompacted; ) {
            Set<String> before = blocksOfLimits();
            redis.ask("SAVE");
            before.retainAll(blocksOfLimits());
            untilItCommits();
            untilItCommits();
            isCompacted = !blocksOfLimits().containsAll(before);
        }
        redis.restart();
    }

    private Set<String> blocksOfLimits() {
        return redis.ask("KEYS", "clicksieve:{model}:usage:*")
                .lines()
                .flatMap(key -> redis.ask("HKEYS", key).lines().map(field -> key + " " + field))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private void loseLastCommits() {
        redis.ask("SAVE");
        if (random.nextBoolean()) {
            killAndRestart();
        }
        untilItCommits();
        untilItCommits();
        redis.restart();
    }

    /**
     * The job counts everything again if the source holds it all. Otherwise it stops with its output whole, and goes on
     * from a backup.
     */
    private void flush() {
        long published = project.outputSize("clicks");
        redis.ask("SAVE");
        redis.ask("FLUSHALL");
        Rig.until(
                "the run ends or commits",
                () -> !run.handle().isAlive() || project.ledger().read() > 0);
        if (!run.handle().isAlive()) {
            assertThat(run.says("--skip-gap").exitStatus()).isEqualTo(1);
            assertThat(project.outputSize("clicks")).isGreaterThanOrEqualTo(published);
            redis.restart();
            killAndRestart();
        }
    }

    /** An edit that changes a meaning is refused, and the others change none of the model's numbers. */
    private void editThePipelineFile() {
        run.signal("TERM").succeeds();
        Map.Entry<String, String> change = scenario.changeOfMeaning();
        assertThat(project.edit(change.getKey(), change.getValue())
                        .call("run", "--drain")
                        .err())
                .contains("has changed");
        project.edit(change.getValue(), change.getKey())
                .edit("counts:\n", "counts:\n  added" + edits++ + ": {by: [time]}\n")
                .edit("blacklists:\n", "blacklists:\n  unused" + edits + ": {field: time, values: [none]}\n");
        killAndRestart();
    }

    private void killARecount() {
        try (Child recount = recount()) {
            Rig.until(
                    "the recount reads or ends",
                    () -> !recount.handle().isAlive() || recount.err().contains("Recounting"));
            Rig.pause(Duration.ofMillis(random.nextInt(3000)));
        }
    }

    /** The rules are the same, so the model's numbers must stay. A recount may be refused only because logs have been deleted, or because Redis has gone back. */
    private void recountThroughAnotherFault() {
        try (Child recount = recount()) {
            Rig.until(
                    "the recount reads or ends",
                    () -> !recount.handle().isAlive() || recount.err().contains("Recounting"));
            int other = random.nextInt(3);
            if (other == 1) {
                killAtRandom();
            } else if (other == 2) {
                loseLastCommits();
            }
            if (recount.exitStatus() == 0) {
                recountsDone++;
            } else if (other != 2) {
                assertThat(recount.err()).contains("no longer holds");
            }
        }
    }

    private void runOutOfMemory() {
        redis.ask("CONFIG", "SET", "maxmemory", "1");
        Rig.pause(Duration.ofMillis(600));
        run.says("is out of memory");
        redis.ask("CONFIG", "SET", "maxmemory", "0");
    }

    private void startASecondRun() {
        Child first = run;
        assertThat(start("run", "p.yaml").says("is running already").exitStatus())
                .isEqualTo(1);
        run = start("run", "p.yaml", "--take-over");
        assertThat(first.says("a newer run has taken over").exitStatus()).isEqualTo(1);
        runsEnded++;
    }

    private void crashBetweenTwoRuns() {
        redis.ask("SAVE");
        untilItCommits();
        if (random.nextBoolean()) {
            project.append("ads.csv", spareRow("added" + edits++));
            run.says("table ad has changed");
        }
        untilItCommits();
        if (random.nextBoolean()) {
            run.signal("TERM").succeeds();
        }
        run.close();
        project.append("ads.csv", spareRow("added" + edits++));
        redis.restart();
        killAndRestart();
    }

    /** A reload stops at a quarter of a file, for several batches and perhaps through a restart. */
    private void reloadHalfWay() {
        String file = random.nextBoolean() ? scenario.listFile() : "ads.csv";
        String whole = project.read(file);
        project.write(file, whole.substring(0, whole.indexOf('\n', whole.length() / 4) + 1));
        project.untilItNotices("held back");
        if (random.nextBoolean()) {
            killAndRestart();
        }
        untilItCommits();
        untilItCommits();
        project.write(file, whole);
        Rig.until("the whole file is in force", () -> !project.notices().contains("held back"));
    }

    private void stepTheClock() {
        clock.set(CLOCK_STEPS.get(random.nextInt(CLOCK_STEPS.size())));
        untilItCommits();
        untilItCommits();
        clock.set(Duration.ZERO);
    }

    private void fillTheDisk() {
        int said = run.err().length();
        disk.fill();
        Rig.until("the run meets the full disk", () -> {
            // The run frees some room itself, as it deletes what it has staged.
            disk.fill();
            return !run.handle().isAlive() || run.err().substring(said).contains("No space left");
        });
        Rig.pause(Duration.ofMillis(random.nextInt(500)));
        assertThat(run.handle().isAlive()).as(run.err()).isTrue();
        boolean isKilled = random.nextBoolean();
        if (isKilled) {
            run.close();
        }
        disk.free();
        if (isKilled) {
            killAndRestart();
        }
    }

    /** The store may go back to before the new names. */
    private void renameTheLimits() {
        run.signal("TERM").succeeds();
        redis.ask("SAVE");
        renameLimits("-" + edits++);
        killAndRestart();
        untilItCommits();
        if (random.nextBoolean()) {
            redis.restart();
        }
    }

    private void renameLimits(String suffix) {
        scenario.limitsThatNoRowNames()
                .forEach(limit -> project.edit("  " + limit + suffixOfLimits + ":", "  " + limit + suffix + ":"));
        suffixOfLimits = suffix;
    }

    /** A row of the table {@code ad} that no line uses. */
    private String spareRow(String key) {
        String first = project.read("ads.csv").lines().skip(1).findFirst().orElseThrow();
        return key + first.substring(first.indexOf(',')) + "\n";
    }

    private Child start(String... arguments) {
        return Installed.start(project, clock.environment(), arguments);
    }
}
