package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Logs and a store in memory, which a test reads by runs and then recounts. */
abstract class RecountScenario {
    static final Instant NOW = Instant.parse("2024-01-31T12:00:00Z");
    static final Duration DAY = Duration.ofDays(1);
    static final Count DAILY = Count.of("daily", "user").per(DAY);
    static final Count OTHER = Count.of("other", "ad").per(DAY);
    static final Limit TWICE = Limit.of("twice", 2, DAY, "user");
    static final Limit BANNING = TWICE.banning("user", DAY.multipliedBy(9));

    static final Recount.Engine<Reference> ENGINE =
            new Recount.Engine<>(new Broadcaster.Local(Containers.PLAIN), () -> 1, BatchExecutor::local);

    final MemoryStore store = new MemoryStore();
    final TestLogs logs = new TestLogs(rules().build().headlessLayout());
    final List<String> told = new ArrayList<>();

    /** That of the next recounts. */
    Refill refill = Refill.AS_BEFORE;

    /** Those of the last recount. */
    List<String> cautions = List.of();

    static Pipeline.Builder rules(Count... counts) {
        Pipeline.Builder pipeline =
                Pipeline.named("test", Formats.csv("time", "user", "ad")).time("time", ZoneOffset.UTC);
        Arrays.stream(counts).forEach(pipeline::count);
        return pipeline;
    }

    static Blacklist bots(String... users) {
        return Blacklist.of("bots", "user").values(users);
    }

    static TimeSpan days(int from, int to) {
        long first = Instant.parse("2023-12-31T00:00:00Z").getEpochSecond();
        return new TimeSpan(first + from * DAY.toSeconds(), first + to * DAY.toSeconds());
    }

    Job job(Pipeline.Builder pipeline) {
        return Job.of(pipeline.build(), store)
                .withSimulatedTime(() -> NOW)
                .withNotices(told::add)
                .withOptions(RunOptions.NONE.takingOver());
    }

    static void drain(Job job, TestLogs logs) {
        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job, logs.source(), new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            LocalRun.runAll(loop);
        }
    }

    void read(Pipeline.Builder pipeline, String log, String... lines) {
        logs.append(log, lines);
        drain(job(pipeline), logs);
    }

    Recount begin(Pipeline.Builder pipeline, TimeSpan range, String... counts) {
        return new Recount(
                job(pipeline),
                new RecountScope(pipeline.build(), Set.of(counts), range, refill, NOW),
                new Recount.Options(Set.of(), false, false),
                logs);
    }

    /** Returns the changed rows as JSON. */
    List<String> recount(Pipeline.Builder pipeline, TimeSpan range, String... counts) {
        try (Recount recount = begin(pipeline, range, counts)) {
            recount.verify();
            Recount.Result result = recount.count(ENGINE);
            cautions = result.cautions();
            try (Restatement rows = result.rows()) {
                List<String> changes = new ArrayList<>();
                rows.forEachChange(
                        change -> changes.add(Json.write(change.json()).replace("\"", "")));
                recount.replace(rows);
                return changes;
            }
        } finally {
            assertThat(store.hashes()).noneMatch(HashNames::isOfARecount);
            assertThat(Inventory.check(pipeline.build(), store, new Inventory(pipeline.build(), store).hashes()))
                    .isEmpty();
        }
    }

    Results results(Pipeline.Builder pipeline) {
        return new Results(job(pipeline));
    }

    /** Each row as its day, key and clicks, with a star if it is partial. */
    List<String> rows(Pipeline.Builder pipeline, String count) {
        return results(pipeline).rows(count).stream()
                .map(row ->
                        row.window().map(start -> start.getDayOfMonth() + " ").orElse("")
                                + String.join(",", row.key().values()) + " " + row.clicks()
                                + (row.isPartial() ? "*" : ""))
                .toList();
    }
}
