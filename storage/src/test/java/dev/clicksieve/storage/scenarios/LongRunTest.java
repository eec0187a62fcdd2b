package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.StoredLifts;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A job that runs for years: what it stores levels off, and what it has dropped never makes a number wrong. */
class LongRunTest {
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration DAY = Duration.ofDays(1);
    private static final int DAYS_PER_LOG = 20;
    private static final Limit ONCE = Limit.of("once", 1, HOUR, "user").banning("user", HOUR.multipliedBy(3));
    private static final Count DAILY = Count.of("daily").per(DAY);

    private final MemoryStore store = new MemoryStore();
    private final TestLogs logs = new TestLogs(rules().build().headlessLayout());
    private Instant now = START;

    private static Pipeline.Builder rules() {
        return Pipeline.named("test", Formats.csv("time", "user")).time("time", ZoneOffset.UTC);
    }

    private Job job(Pipeline.Builder rules) {
        return Job.of(rules.build(), store)
                .withSimulatedTime(() -> now)
                .withNotices(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver());
    }

    private BatchLoop<Reference> start(Job job) {
        return new BatchLoop<>(job, logs.source(), new Broadcaster.Local(Containers.PLAIN), () -> 1);
    }

    private static Instant day(int number) {
        return START.plus(DAY.multipliedBy(number));
    }

    private void runAt(Instant time, BatchLoop<Reference> loop) {
        now = time;
        LocalRun.runAll(loop);
    }

    /** Every eight hours a new user clicks twice. */
    private void write(String log, int fromDay, int toDay) {
        for (Instant time = day(fromDay); time.isBefore(day(toDay)); time = time.plus(HOUR.multipliedBy(8))) {
            String line = time + "," + time.getEpochSecond();
            logs.append(log, line, line);
        }
    }

    private void recount(Job job, int fromDay, int toDay) {
        TimeSpan range = new TimeSpan(day(fromDay).getEpochSecond(), day(toDay).getEpochSecond());
        try (Recount recount = new Recount(
                job,
                new RecountScope(job.pipeline(), Set.of(), range, now),
                new Recount.Options(Set.of(), false, false),
                logs)) {
            recount.verify();
            try (Restatement rows = recount.count(new Recount.Engine<>(
                            new Broadcaster.Local(Containers.PLAIN), () -> 1, BatchExecutor::local))
                    .rows()) {
                recount.replace(rows);
            }
        }
    }

    /** The bytes of each kind of hash. The events are left out, as a ring that is far from full here. */
    private Map<String, Long> sizes() {
        Map<String, Long> bytes = new TreeMap<>();
        for (String hash : store.hashes()) {
            store.scan(
                    hash,
                    (field, value) -> bytes.merge(
                            hash.replaceFirst(":\\d+$", ""), (long) field.length + value.length, Long::sum));
        }
        bytes.remove(HashNames.EVENTS);
        return bytes;
    }

    private static List<String> rows(Job job) {
        return new Results(job)
                .rows("daily").stream()
                        .map(row -> row.clicks() + (row.isPartial() ? " partial" : ""))
                        .toList();
    }

    @Test
    void whatIsStoredLevelsOffInADecade() {
        Job job = job(rules().limit(ONCE).count(DAILY.keeping(DAY.multipliedBy(30))));
        Map<String, Long> halfWay = Map.of();
        try (BatchLoop<Reference> loop = start(job)) {
            for (int day = 0; day < 3660; day += DAYS_PER_LOG) {
                write("rotated " + day, day, day + DAYS_PER_LOG / 2);
                write("endless", day + DAYS_PER_LOG / 2, day + DAYS_PER_LOG);
                logs.forget("rotated " + (day - 5 * DAYS_PER_LOG));
                runAt(day(day + DAYS_PER_LOG), loop);
                halfWay = day == 1820 ? sizes() : halfWay;
            }
            Map<String, Long> before = halfWay;
            assertThat(sizes())
                    .allSatisfy((kind, bytes) ->
                            assertThat(bytes).as(kind).isLessThan(before.getOrDefault(kind, 0L) * 11 / 10 + 500));

            write("late", 0, 3600);
            runAt(now, loop);

            assertThat(loop.ledger().counted()).isEqualTo(3 * 3660);
            assertThat(loop.ledger().blocked()).isEqualTo(Map.of("once", 3 * 3660L));
            assertThat(loop.ledger().rejected()).isEqualTo(Map.of("too-late", 6 * 3600L));
        }
        assertThat(Inventory.check(job.pipeline(), store, new Inventory(job.pipeline(), store).hashes()))
                .isEmpty();
    }

    @Test
    void aRecountOfOldWindowsStillNeedsAllTheirLines() {
        Job job = job(rules().count(DAILY));
        write("forgotten", 0, 10);
        write("deleted", 10, 20);
        write("trimmed", 20, 30);
        write("whole", 30, 40);
        for (int day = 510; day < 900; day += 30) {
            write(day + " recent", day, day + 30);
        }
        try (BatchLoop<Reference> loop = start(job)) {
            runAt(day(900), loop);
            logs.forget("forgotten");
            logs.delete("deleted");
            logs.trim("trimmed", 1);
            runAt(day(901), loop);
        }
        assertThat(store.entries(HashNames.CLICK_TIMES).keySet())
                .filteredOn(field -> !field.endsWith("recent"))
                .hasSize(4);

        assertThatThrownBy(() -> recount(job, 5, 6)).hasMessageContaining("old lines that the store can no longer");
        assertThatThrownBy(() -> recount(job, 15, 16)).hasMessageContaining("needs: deleted");
        assertThatThrownBy(() -> recount(job, 20, 21)).hasMessageContaining("needs: trimmed");
        recount(job, 35, 36);
        assertThat(rows(job)).hasSize(430).containsOnly("6");
    }

    @Test
    void theLogsOfAnEarlierYearKeepTheirDetail() {
        Job job = job(rules().limit(ONCE));
        write("archive", 0, 365);
        now = day(2000);
        try (BatchLoop<Reference> loop = start(job)) {
            runAt(now, loop);
        }

        assertThat(store.entries(HashNames.BREAKDOWN)).hasSize(3 * 365);
    }

    @Test
    void aLineThatIsTooLateMakesItsWindowPartialUntilARecount() {
        Job job = job(rules().limit(ONCE).count(DAILY));
        write("first", 0, 3);
        try (BatchLoop<Reference> loop = start(job)) {
            runAt(day(3), loop);
            runAt(day(13), loop);
            logs.append("second", day(0) + ",ann");
            runAt(now, loop);
            runAt(day(50), loop);
            logs.append("third", day(1) + ",bob");
            runAt(now, loop);
        }
        assertThat(rows(job)).containsExactly("4", "3 partial", "3");

        recount(job, 1, 2);

        assertThat(rows(job)).containsExactly("4", "4", "3");
    }

    @Test
    void onlyTheLatestRecountsAreListed() {
        Job job = job(rules().count(DAILY));
        write("log", 0, 1);
        try (BatchLoop<Reference> loop = start(job)) {
            runAt(day(1), loop);
            for (int day = 1; day <= 105; day++) {
                RecountRecord record = new RecountRecord(day(day), "", "", List.of(), 0, Map.of(), Map.of(), List.of());
                store.apply(Changes.unguarded().put(HashNames.RECOUNTS, "id" + day, Json.write(record)));
            }
            runAt(day(106), loop);
        }

        assertThat(new Results(job).status().recounts())
                .hasSize(100)
                .allMatch(record -> record.at().isAfter(day(5)));
    }

    @Test
    void aRecountIsRefusedForTheClicksBeforeALiftThatWasDeleted() {
        Job job = job(rules().limit(ONCE).count(DAILY));
        write("log", 0, 3);
        try (BatchLoop<Reference> loop = start(job)) {
            runAt(day(3), loop);
            PendingCommit.besideARun(
                    job.pipeline(),
                    store,
                    commit -> commit.changes().put(HashNames.LIFTS, "1", "{\"limit\":\"once\",\"values\":[]}"));
            assertThat(StoredLifts.read(1, store).endOfClicks()).isZero();
            new Results(job).liftBans(ONCE, List.of(String.valueOf(START.getEpochSecond())));
            write("log", 10, 13);
            runAt(day(13), loop);
            PendingCommit.besideARun(
                    job.pipeline(),
                    store,
                    commit -> StoredLifts.deletions(store, day(5).getEpochSecond(), 0)
                            .forEach(deletion -> deletion.accept(commit)));
        }
        assertThat(store.has(HashNames.LIFTS)).isFalse();
        assertThat(StoredLifts.count(store)).isEqualTo(2);

        assertThatThrownBy(() -> recount(job, 2, 3)).hasMessageContaining("old lines that the store can no longer");
        recount(job, 11, 12);
        assertThat(rows(job)).hasSize(6).containsOnly("3");
    }
}
