package dev.clicksieve.storage.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.query.BlockedLines;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.counts.WindowSummary;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dashboard asks of a count, of the blocked lines and of a budget. */
class SummaryTest {

    private static final Instant NOW = Instant.parse("2024-01-31T12:00:00Z");
    private static final Duration HOUR = Duration.ofHours(1);

    private final MemoryStore store = new MemoryStore();

    private static Pipeline.Builder clicks() {
        return Pipeline.named("test", Formats.csv("time", "user", "ad", "price"))
                .time("time", ZoneOffset.UTC);
    }

    private static Count measured(String name, String... by) {
        return Count.of(name, by)
                .per(HOUR)
                .measuring(Measure.sum("spend", "price"))
                .measuring(Measure.distinct("ads", "ad"))
                .measuring(Measure.ratio("cpc", "spend", Count.CLICKS));
    }

    private TestDriver driver(Pipeline.Builder pipeline) {
        return TestDriver.of(Job.of(pipeline.build(), store), NOW);
    }

    private static Selection between(String from, String to) {
        return new Selection(
                Optional.of(Instant.parse("2024-01-31T" + from + ":00Z")),
                Optional.of(Instant.parse("2024-01-31T" + to + ":00Z")),
                10,
                "",
                true,
                "",
                false,
                List.of(),
                List.of(),
                List.of(),
                "");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aLargeWindowIsAnsweredWithoutAScanAndAsAScanWould(long seed) {
        Random random = new Random(seed);
        Pipeline.Builder pipeline = clicks().count(measured("users", "user")).count(measured("all"));
        TestDriver driver = driver(pipeline);
        for (int batch = 0; batch < 6; batch++) {
            int rising = 100 * batch;
            driver.send(Stream.generate(() -> "2024-01-31 10:00,u"
                            + (random.nextInt(8) == 0 ? rising + random.nextInt(60) : random.nextInt(1_000_000)) + ",a"
                            + random.nextInt(3000) + ",0.1" + random.nextInt(10))
                    .limit(2000 + random.nextInt(2000))
                    .toArray(String[]::new));
        }
        AtomicLong steps = new AtomicLong();

        Summary summary = new Results(Job.of(pipeline.build(), store), steps::incrementAndGet)
                .summary("users", Selection.ALL.top(100), 1);

        List<Row> scanned = driver.results().rows("users", Selection.ALL.total());
        assertThat(summary.top()).isEqualTo(scanned.subList(0, 100));
        assertThat(summary.keys()).isEqualTo(scanned.size()).isGreaterThan(WindowSummary.FEWEST_ROWS);
        assertThat(summary.total())
                .isEqualTo(driver.results().rows("all", Selection.ALL.total()).get(0));
        assertThat(steps.get()).isLessThan(10);
    }

    @Test
    void aSummaryGoesWithItsWindowOrItsCount() {
        TestDriver driver =
                driver(clicks().count(measured("kept", "user").keeping(HOUR)).count(Count.of("all", "user")));
        driver.send(IntStream.range(0, WindowSummary.FEWEST_ROWS)
                .mapToObj(user -> "2024-01-31 12:00," + user + ",x,1")
                .toArray(String[]::new));
        assertThat(store.hashes()).contains("summary:all", "summary:kept:" + NOW.getEpochSecond());

        driver.advance(HOUR.multipliedBy(3));
        driver.results().reset("all");

        assertThat(store.hashes()).noneMatch(hash -> hash.startsWith("summary:"));
    }

    @Test
    void theTotalAndTheTrendAreOfAllTheFilteredRowsAndShowASilence() {
        TestDriver driver = driver(clicks().count(measured("c", "user", "ad")));
        driver.send(
                "2024-01-31 08:00,ann,x,1",
                "2024-01-31 08:30,ann,y,2.50",
                "2024-01-31 10:00,ann,x,1",
                "2024-01-31 10:00,bob,z,7");

        Summary summary = driver.results()
                .summary(
                        "c",
                        between("00:30", "23:00")
                                .where("user", "ann")
                                .sortedBy("spend")
                                .top(1),
                        1);

        assertThat(summary.keys()).isEqualTo(2);
        assertThat(summary.top()).map(row -> row.key().get("ad")).containsExactly("y");
        assertThat(Json.write(summary.total().json()))
                .isEqualTo("{\"key\":{},\"clicks\":3,\"measures\":{\"spend\":\"4.50\",\"ads\":2,\"cpc\":1.5}}");
        assertThat(summary.trend())
                .map(point -> point.total().valueOf("spend").orElseThrow() + " "
                        + point.ofTop().get(0).valueOf("spend").orElseThrow())
                .containsExactly("3.50 2.50", "0 0", "1 0", "0 0");
    }

    @Test
    void theLargestChangesIncludeKeysThatHaveGone() {
        TestDriver driver = driver(clicks().count(measured("c", "user")));
        driver.send(
                "2024-01-31 08:00,old,x,100",
                "2024-01-31 09:00,gone,x,5",
                "2024-01-31 09:00,same,x,9",
                "2024-01-31 10:00,same,x,9",
                "2024-01-31 10:00,new,x,2");

        assertThat(driver.results().changes("c", between("10:00", "11:00").sortedBy("spend")))
                .map(change -> change.after().orElseThrow().key().get("user") + " "
                        + change.before().orElseThrow().valueOf("spend").orElseThrow() + " "
                        + change.after().orElseThrow().valueOf("spend").orElseThrow())
                .containsExactly("gone 5 0", "new 0 2");
    }

    @Test
    void skippedLinesAreToldByConditionAndBlockedOnesByRuleAndClickTime() {
        TestDriver driver = driver(clicks().only("ad", "x")
                .only("price", "1")
                .blacklist(Blacklist.of("bots", "user").values("bot"))
                .limit(Limit.of("once", 1, HOUR, "user")));
        driver.send(
                "2024-01-31 09:59,bot,x,1",
                "2024-01-31 10:01,ann,x,1",
                "2024-01-31 10:01,ann,y,2",
                "2024-01-30 10:01,bot,x,1");
        driver.send(
                "2024-01-31 09:59,bot,x,1",
                "2024-01-31 10:01,ann,x,1",
                "2024-01-31 10:01,ann,y,1",
                "2024-01-31 10:01,ann,x,2");
        long ten = NOW.minus(HOUR.multipliedBy(2)).getEpochSecond();

        BlockedLines blocked = driver.results().blockedLines(new TimeSpan(ten - 3600, ten + 120));

        assertThat(driver.results().status().skippedByField()).isEqualTo(Map.of("ad", 2L, "price", 1L));
        assertThat(blocked.buckets().get(0)).isEqualTo(new TimeSpan(ten - 60, ten));
        assertThat(Json.write(blocked.byRule())).isEqualTo("{\"bots\":[2,0,0],\"once\":[0,0,1]}");
    }

    @Test
    void aBudgetListsEachKeyOfAWindowAndOnlyTheFullestOnceThoseAreTooMany() {
        Limit budget = Limit.budget("budget", "price", BigDecimal.ONE, HOUR, "user");
        TestDriver driver = driver(clicks().limit(budget));
        long window = NOW.getEpochSecond();
        driver.send("2024-01-31 12:00,ann,x,0.40", "2024-01-31 12:00,bob,x,2");
        driver.send("2024-01-31 12:00,ann,x,0.40", "2024-01-31 12:00,ann,x,0.40");

        assertThat(driver.results().usesOf(budget, window).orElseThrow())
                .map(use -> use.key() + " " + use.spent() + " of " + use.max())
                .containsExactlyInAnyOrder("ann 0.80 of 1", "bob 0 of 1");

        driver.send(IntStream.range(0, 70 * BudgetUse.MOST_KEYS)
                .mapToObj(user -> "2024-01-31 12:00," + user + ",x,0.5")
                .toArray(String[]::new));
        driver.send("2024-01-31 12:00,ann,x,0.15", "2024-01-31 12:00,cy,x,0.9");
        assertThat(driver.results().usesOf(budget, window)).isEmpty();
        assertThat(driver.results().fullestOf(budget, window))
                .hasSize(BudgetUse.FULLEST)
                .map(BudgetUse::spent)
                .startsWith("0.95", "0.9", "0.5");
    }

    @Test
    void aSummaryIsSearchedPagedAndAddedUpAsTheRowsAre() {
        TestDriver driver = driver(clicks().count(measured("pairs", "user", "ad")));
        driver.send(
                "2024-01-31 10:00,ann,x,1",
                "2024-01-31 10:00,ann,y,2",
                "2024-01-31 11:00,ann,x,4",
                "2024-01-31 11:00,Anna,x,8",
                "2024-01-31 11:00,bob,anvil,16");
        Selection all = between("10:00", "12:00").sortedBy("spend");
        Function<Summary, String> text = summary ->
                summary.keys() + " rows, " + summary.total().valueOf("spend").orElseThrow() + " in all: "
                        + summary.top().stream()
                                .map(row -> String.join(" ", row.key().values()))
                                .toList();

        assertThat(text.apply(driver.results().summary("pairs", all.top(2), 1, 1)))
                .isEqualTo("4 rows, 31 in all: [Anna x, ann x]");
        assertThat(text.apply(driver.results().summary("pairs", all.searching("ANN"), 1)))
                .isEqualTo("3 rows, 15 in all: [Anna x, ann x, ann y]");
        assertThat(text.apply(driver.results()
                        .summary("pairs", all.by("user").searching("an").ascending(), 1)))
                .isEqualTo("2 rows, 15 in all: [ann, Anna]");
        assertThat(text.apply(driver.results()
                        .summary(
                                "pairs",
                                all.by("user")
                                        .having(Selection.Having.parse("spend<9")
                                                .orElseThrow()),
                                1)))
                .isEqualTo("2 rows, 15 in all: [Anna, ann]");
        assertThat(driver.results().summary("pairs", all.by("ad"), 2).trend())
                .map(point -> point.ofTop().stream()
                        .map(row -> row.valueOf("spend").orElseThrow().intValue())
                        .toList())
                .containsExactly(List.of(0, 1), List.of(16, 12));
    }
}
