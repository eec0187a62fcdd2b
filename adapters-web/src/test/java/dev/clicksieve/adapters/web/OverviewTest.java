package dev.clicksieve.adapters.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverviewTest {
    private static final Instant NOON = Instant.parse("2024-01-31T12:00:00Z");
    private static final long DAY = 1_706_659_200;
    private static final long TEN = DAY + 10 * 3600;
    private static final long ELEVEN = TEN + 3600;
    private static final Pipeline ADS = Pipeline.named("ads", Formats.words("time", "user", "ad", "price"))
            .time("time", ZoneOffset.UTC)
            .blacklist(Blacklist.of("bots", "user").values("bot"))
            .limit(Limit.of("burst", 2, Duration.ofDays(1), "user").banning("user", Duration.ofHours(1)))
            .limit(Limit.budget("budget", "price", BigDecimal.TEN, Duration.ofDays(1), "ad"))
            .count(Count.of("ads", "ad").per(Duration.ofHours(1)).summing("price"))
            .count(Count.of("users", "user"))
            .build();

    private static Dashboard ads;

    /** Ann is banned by her third click, and Cy's click is over the budget of the shoes. */
    @BeforeAll
    static void countSomeClicks() {
        Job job = Job.of(ADS, new MemoryStore());
        TestDriver.of(job, NOON)
                .send(
                        "2024-01-31T10:00:00Z ann hats 1",
                        "2024-01-31T10:00:01Z ann hats 1",
                        "2024-01-31T10:00:02Z ann hats 1",
                        "2024-01-31T10:00:03Z bot hats 1",
                        "2024-01-31T11:00:00Z bob shoes 9",
                        "2024-01-31T11:00:01Z cy shoes 9",
                        "first",
                        "second");
        ads = Served.at(job, 0, "");
    }

    @AfterAll
    static void stopServing() {
        ads.close();
    }

    @Test
    void withoutAChoiceThePageIsOfTheDayOfTheLatestClick() {
        assertThat(part("", "range")).isEqualTo("{'from':%d,'to':%d}", DAY, DAY + 86_400);
    }

    @Test
    void aCardHasTheTotalTheLeadersAndTheTrendOfTheRange() {
        assertThat(part("", "counts", 0, "total")).isEqualTo("{'key':{},'clicks':3,'sum':'11'}");
        assertThat(part("", "counts", 0, "top"))
                .isEqualTo("[{'key':{'ad':'hats'},'clicks':2,'sum':'2'},{'key':{'ad':'shoes'},'clicks':1,'sum':'9'}]");
        assertThat(part("", "counts", 0, "trend"))
                .contains("'windows':[" + TEN + "," + ELEVEN, "'totals':[2,1", "'series':[[2,0");
        assertThat(part("", "counts", 1, "keys")).isEqualTo("2");
        assertThat(part("", "counts", 1)).doesNotContain("trend", "window");
    }

    @Test
    void eachCardIsSortedAndCutByItsOwnOptions() {
        assertThat(part("sort.ads=sum&top.ads=1", "counts", 0, "top"))
                .isEqualTo("[{'key':{'ad':'shoes'},'clicks':1,'sum':'9'}]");
        assertThat(part("sort.ads=sum&top.ads=1", "counts", 1, "top")).contains("ann", "bob");
    }

    @Test
    void aFilterAppliesOnlyWhereItsFieldIs() {
        assertThat(part("where=ad=hats", "counts", 0, "clicks")).isEqualTo("2");
        assertThat(part("where=ad=hats", "counts", 1, "clicks")).isEqualTo("3");
        assertThat(part("where=ad=hats", "budgets", "budget", "uses"))
                .contains("hats")
                .doesNotContain("shoes");
    }

    @Test
    void aChosenWindowIsComparedWithTheOneBefore() {
        String query = "window.ads=2024-01-31T11:00/2024-01-31T12:00";

        assertThat(part(query, "counts", 0, "chosen", "top"))
                .isEqualTo("[{'key':{'ad':'shoes'},'clicks':1,'sum':'9'}]");
        assertThat(part(query, "counts", 0, "chosen", "changes"))
                .containsSubsequence("hats", "'change':'-2'", "shoes", "'change':'1'");
    }

    @Test
    void theFullestBudgetComesFirst() {
        assertThat(part("", "budgets", "budget", "uses"))
                .containsSubsequence("shoes", "'spent':'9','max':'10'", "hats", "'spent':'2','max':'10'");
    }

    @Test
    void aBudgetHasThePaceOfEachKeysOwnDay() {
        Pipeline pipeline = Pipeline.named("zones", Formats.words("time", "zone", "price"))
                .time("time", ZoneOffset.UTC)
                .limit(Limit.budget("daily", "price", BigDecimal.TEN, Duration.ofDays(1), "zone")
                        .zoneFrom("zone"))
                .build();
        Job job = Job.of(pipeline, new MemoryStore()).withClock(() -> NOON);
        TestDriver.of(job, NOON).send("2024-01-31T11:59:59Z Asia/Dhaka 2", "2024-01-31T11:59:59Z America/Chicago 1");

        try (Dashboard dashboard = Served.at(job, 0, "")) {
            Rig.until(
                    "the budget has its numbers",
                    () -> Web.get(dashboard.url() + "api/overview").body().contains("\"uses\""));
            assertThat(Web.get(dashboard.url() + "api/overview").body())
                    .containsSubsequence("Asia/Dhaka", "\"elapsed\":0.75", "America/Chicago", "\"elapsed\":0.25");
        }
    }

    @Test
    void bansAreSearchedInAnyCase() {
        assertThat(part("ban=AN", "bans", "burst", "latest"))
                .isEqualTo(
                        "[{'value':'ann','from':'2024-01-31T10:00:02Z','until':'2024-01-31T11:00:02Z','ended':true}]");
        assertThat(part("ban=bob", "bans", "burst", "count")).isEqualTo("0");
    }

    @Test
    void blockedLinesAreDrawnByRuleFromTheFirstOfThem() {
        assertThat(part("", "blocked", "windows", 0)).isEqualTo(String.valueOf(TEN));
        assertThat(part("", "blocked", "rules")).contains("'bots':[1,0", "'burst':[1,0", "'budget':[0,");
    }

    @Test
    void eventsAndRejectsAreListedNewestFirst() {
        assertThat(part("", "events", "latest")).containsSubsequence("'key':'shoes'", "'key':'ann'");
        assertThat(part("to=2024-01-31T11:00", "events", "count")).isEqualTo("1");
        assertThat(part("", "rejects")).containsSubsequence("'text':'second'", "'text':'first'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            where=price=1 | where is FIELD=VALUE, with one of the fields ad, user, _rule
            window.ads=2024-01-31 | window.ads is FROM/TO, for a count that has windows
            window.users=2024-01-30/2024-01-31 | window.users is FROM/TO, for a count that has windows
            """)
    void aViewThatCannotBeShownIsRefusedWithTheReason(String query, String reason) {
        HttpResponse<String> refusal = Web.get(ads.url() + "api/overview?" + query);

        assertThat(refusal.statusCode()).isEqualTo(400);
        assertThat(Json.readObject(refusal.body())).containsEntry("error", reason);
    }

    @Test
    void aMeasureNamedClicksIsWhatThePageSortsByAndDraws() {
        Pipeline pipeline = Pipeline.named("words", Formats.words("word", "event"))
                .count(Count.of("words", "word")
                        .per(Duration.ofDays(1))
                        .measuring(Measure.lines("clicks").only("event", Condition.oneOf("click"))))
                .build();
        MemoryStore store = new MemoryStore();
        TestDriver.of(Job.of(pipeline, store), Instant.now()).send("a view", "a view", "a click", "b click", "b click");
        try (Dashboard dashboard = Served.at(Job.of(pipeline, store), 0, "")) {
            Rig.until(
                    "the card has its numbers",
                    () -> Web.get(dashboard.url() + "api/overview").body().contains("\"series\""));

            assertThat(Web.get(dashboard.url() + "api/overview").body())
                    .contains("\"totals\":[3],\"series\":[[2],[1]]");
        }
    }

    @Test
    void thePageShowsTheWholeStoredWindowsOfACountThatTheFileHasChanged() {
        Pipeline.Builder words = Pipeline.named("words", Formats.words("word", "event"));
        Count monthly = Count.of("words", "word").per(Windows.MONTH).measuring(Measure.distinct("events", "event"));
        MemoryStore store = new MemoryStore();
        TestDriver.of(Job.of(words.build().withCounts(List.of(monthly)), store), Instant.parse("2024-02-03T00:00:00Z"))
                .send("a view", "a click");
        try (Dashboard dashboard =
                Served.at(Job.of(words.count(Count.of("words", "event")).build(), store), 0, "")) {
            String page = dashboard.url() + "api/overview?from=2024-02-01&to=2024-02-08";
            Rig.until("the card has its numbers", () -> Web.get(page).body().contains("\"series\""));

            assertThat(Web.get(page).body())
                    .contains(
                            "\"by\":[\"word\"]",
                            "\"heading\":\"lines\"",
                            "\"to\":\"2024-03-01T00:00:00Z\"",
                            "\"totals\":[2]");
            String total = dashboard.url() + "api/counts/words?total=true&format=csv&from=2024-02-01&to=";
            assertThat(Web.get(total + "2024-03-01").body()).isEqualTo("word,lines,events\na,2,2\n");
            assertThat(Web.get(total + "2024-02-08").statusCode()).isEqualTo(400);
        }
    }

    /** Waits until the page has the part at this path of names and indexes, and gives its JSON with single quotes. */
    private static String part(String query, Object... path) {
        AtomicReference<Object> part = new AtomicReference<>();
        Rig.until("the page has " + List.of(path), () -> {
            part.set(Json.readTree(Web.get(ads.url() + "api/overview?" + query).body()));
            for (Object step : path) {
                part.updateAndGet(node ->
                        step instanceof Integer index ? ((List<?>) node).get(index) : ((Map<?, ?>) node).get(step));
            }
            return part.get() != null;
        });
        return Json.write(part.get()).replace('"', '\'');
    }
}
