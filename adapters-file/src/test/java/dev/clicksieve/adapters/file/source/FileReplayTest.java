package dev.clicksieve.adapters.file.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.file.LogFolder;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A recount of one day reads only a part of each file. */
class FileReplayTest {
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
    private static final Duration DAY = Duration.ofDays(1);
    private static final List<Limit> LIMITS = List.of(
            Limit.of("quarterly", 2, Duration.ofHours(6), "ad"),
            Limit.of("banning", 3, DAY, "user").banning("user", DAY),
            Limit.within("rare", 1, Duration.ofHours(20), "user"));

    @TempDir
    Path folder;

    private Job job;
    private long linesRecounted;

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    private static String lineAt(int day, int minute, String user) {
        return START.plus(DAY.multipliedBy(day)).plusSeconds(60L * minute) + "," + user + ",7";
    }

    private void start(List<Limit> limits) {
        Pipeline.Builder pipeline = Pipeline.named("days", Formats.csv("time", "user", "ad"))
                .time("time", ZoneOffset.UTC)
                .count(Count.of("daily", "user").per(DAY));
        limits.forEach(pipeline::limit);
        job = Job.of(pipeline.build(), new MemoryStore())
                .withNotices(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver());
    }

    private void drain() {
        try (Source source = FileLocations.in(folder)
                        .source("*.log", new Reading(job.pipeline(), true, false, job.notices()));
                var loop = new BatchLoop<>(job, source, new Broadcaster.Local(Containers.PLAIN), () -> 2)) {
            do {
                LocalRun.runAll(loop);
            } while (!loop.hasEnded(Duration.ofMillis(1)));
        }
    }

    /** Returns how many rows change. */
    private long recountDay(int day) {
        long first = START.plus(DAY.multipliedBy(day)).getEpochSecond();
        TimeSpan range = new TimeSpan(first, first + DAY.toSeconds());
        try (Replay replay = FileLocations.in(folder).replay("*.log", job.pipeline());
                Recount recount = new Recount(
                        job,
                        new RecountScope(job.pipeline(), Set.of(), range, Instant.now()),
                        new Recount.Options(Set.of(), true, false),
                        replay)) {
            recount.verify();
            try (Restatement rows = recount.count(new Recount.Engine<>(
                            new Broadcaster.Local(Containers.PLAIN), () -> 2, BatchExecutor::local))
                    .rows()) {
                linesRecounted = recount.ledger().read();
                return rows.changedRows();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSameRulesChangeNoRowHoweverLateTheLinesCame(long seed) throws IOException {
        Random random = new Random(31 * seed + 12_345);
        start(LIMITS.stream().filter(limit -> random.nextInt(3) == 0).toList());
        LogFolder logs = new LogFolder(folder);
        for (int run = 0; run < 6; run++) {
            for (int line = 0; line < 30; line++) {
                int day = random.nextInt(40) == 0 ? random.nextInt(12) : 2 * run + line / 15;
                logs.append(
                        random.nextInt(2) + "-" + run / 2 + ".log",
                        List.of(lineAt(day, line % 15 * 90 + random.nextInt(120), "u" + random.nextInt(4))));
            }
            drain();
        }

        assertThat(IntStream.range(0, 12).filter(day -> day % 3 == seed % 3).mapToLong(this::recountDay))
                .containsOnly(0L);
    }

    @Test
    void aLogThatWasEditedIsReadWhole() throws IOException {
        start(List.of());
        List<String> lines = IntStream.range(0, 240)
                .mapToObj(hour -> lineAt(0, 60 * hour, "u" + hour))
                .toList();
        Path log = Files.write(folder.resolve("a.log"), lines);
        drain();
        assertThat(recountDay(5)).isZero();
        assertThat(linesRecounted).isEqualTo(24);

        Path edited = Files.write(
                folder.resolve("edited"),
                lines.stream().filter(line -> !line.contains(",u50,")).toList());
        Files.move(edited, log, StandardCopyOption.REPLACE_EXISTING);
        drain();

        assertThat(recountDay(5)).isZero();
        assertThat(linesRecounted).isEqualTo(239);
    }
}
