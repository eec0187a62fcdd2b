package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windows;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Each click costs 1, and each ad may spend 4 for ever. */
class TotalBudgetTest extends RecountScenario {
    private static final Limit TOTAL = Limit.budget("total", "cost", BigDecimal.valueOf(4), Windows.EVER, "ad");

    private static Pipeline.Builder costing(String cost, Limit limit, Count... counts) {
        return rules(counts)
                .field(DerivedField.of("cost", "ad").mapping(Map.of("x", cost, "y", cost)))
                .field(DerivedField.of("zone", "ad").mapping(Map.of("x", "America/Los_Angeles")))
                .limit(limit);
    }

    private static Pipeline.Builder billing(Count... counts) {
        return costing("1", TOTAL, counts);
    }

    private void readThreeDays(Pipeline.Builder pipeline) {
        read(pipeline, "a", "2024-01-09T12:00:00Z,ann,x", "2024-01-09T13:00:00Z,bot,x");
        read(pipeline, "b", "2024-01-10T12:00:00Z,bot,x", "2024-01-10T12:00:01Z,bob,x", "2024-01-10T12:00:01Z,cat,x");
        read(pipeline, "c", "2024-01-11T12:00:00Z,dan,x", "2024-01-11T12:00:00Z,dan,y");
    }

    private List<String> spent(Pipeline.Builder pipeline) {
        try (Results results = results(pipeline)) {
            return results.usesOf(TOTAL, 0).orElseThrow().stream()
                    .map(use -> use.key() + " " + use.spent())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void aDayIsRecountedWithoutTheLogsOfOthersAndWhatItFreesGoesToLaterClicksOnly() {
        readThreeDays(billing(DAILY));
        logs.delete("a");
        logs.delete("c");
        Pipeline.Builder withoutTheBot = billing(DAILY).blacklist(bots("bot"));

        assertThat(recount(withoutTheBot, days(10, 11)))
                .containsExactly(
                        "{count:daily,window:2024-01-10T00:00:00Z,key:{user:bot},before:{clicks:1},after:null}");
        assertThat(spent(withoutTheBot)).containsExactly("x 3", "y 1");
        assertThat(recount(withoutTheBot, days(10, 11))).isEmpty();

        read(withoutTheBot, "d", "2024-01-12T12:00:00Z,eve,x", "2024-01-12T13:00:00Z,fay,x");
        assertThat(rows(withoutTheBot, "daily")).contains("12 eve 1").doesNotContain("12 fay 1", "10 cat 1");
        assertThat(spent(withoutTheBot)).containsExactly("x 4", "y 1");
    }

    @Test
    void aDayThatNowCostsMoreTakesTheTotalOverItsMaxAndSaysSo() {
        readThreeDays(billing(DAILY));

        assertThat(recount(costing("1.5", TOTAL, DAILY), days(9, 10))).isEmpty();

        assertThat(cautions).anyMatch(sentence -> sentence.contains("total is over its max for 'x' (5.0 of 4)"));
        assertThat(spent(billing(DAILY))).containsExactly("x 5.0", "y 1");
    }

    @Test
    void aRecountOfAllTimeKeepsWhatThatOfADayHasLeftBlockedUnlessItIsToldToRefill() {
        readThreeDays(billing(DAILY));
        read(billing(DAILY), "c", "2024-01-11T13:00:00Z,bot,y");
        Pipeline.Builder withoutTheBot = billing(DAILY).blacklist(bots("bot"));
        recount(withoutTheBot, days(9, 12));

        assertThat(cautions).singleElement().asString().endsWith("all time with --refill judges that afresh.");

        assertThat(recount(withoutTheBot, TimeSpan.ALL)).isEmpty();
        assertThat(cautions).singleElement().asString().startsWith("What limit total had blocked stays blocked where");

        refill = Refill.ALWAYS;
        assertThat(recount(withoutTheBot, TimeSpan.ALL)).hasSize(2);
        assertThat(rows(withoutTheBot, "daily")).contains("10 cat 1", "11 dan 2");
        assertThat(spent(withoutTheBot)).containsExactly("x 4", "y 1");
    }

    @Test
    void aRecountOfADayLeavesTheKeysThatItHasNotChangedFreeToBeRefilled() {
        readThreeDays(billing(DAILY));
        read(billing(DAILY), "c", "2024-01-11T13:00:00Z,spider,y");
        recount(billing(DAILY).blacklist(bots("spider")), days(11, 12));

        Pipeline.Builder withoutBoth = billing(DAILY).blacklist(bots("spider", "bot"));
        recount(withoutBoth, TimeSpan.ALL);

        assertThat(cautions).isEmpty();
        assertThat(rows(withoutBoth, "daily")).contains("10 cat 1", "11 dan 2");
    }

    @Test
    void theTotalChangesByTheSameClicksAsACountInEachAdsOwnZone() {
        Count local = OTHER.zoneFrom("zone");
        read(billing(local), "a", "2024-01-10T07:00:00Z,bot,x", "2024-01-11T07:00:00Z,bot,x");
        read(billing(local), "a", "2024-01-11T07:30:00Z,bot,x", "2024-01-11T09:00:00Z,bot,x");

        recount(billing(local).blacklist(bots("bot")), days(10, 11));

        assertThat(rows(billing(local), "other")).containsExactly("9 x 1", "11 x 1");
        assertThat(spent(billing(local))).containsExactly("x 2");
    }

    @Test
    void aNewCountCannotMoveTheDaysOfATotal() {
        Count local = OTHER.zoneFrom("zone");
        Count inTokyo = DAILY.inZone(ZoneId.of("Asia/Tokyo"));
        readThreeDays(billing(local));

        assertThatThrownBy(() -> read(billing(inTokyo, local), "d", "2024-01-12T12:00:00Z,eve,y"))
                .hasMessageStartingWith("limit total has changed: zone was zone and is now Asia/Tokyo")
                .hasMessageContaining("give it the zone that it had");

        Pipeline.Builder mended = costing("1", TOTAL.zoneFrom("zone"), inTokyo, local);
        read(mended, "d");
        recount(mended, days(10, 11));
        assertThat(spent(mended)).containsExactly("x 4", "y 2");
    }

    @Test
    void aNewCountIsFilledAsTheRunsDecidedAndChangesNoTotal() {
        readThreeDays(billing(DAILY));
        logs.delete("a");

        recount(billing(DAILY, OTHER), days(10, 12), "other");

        assertThat(rows(billing(DAILY, OTHER), "other")).containsExactly("10 x 2", "11 y 1");
        assertThat(spent(billing(DAILY))).containsExactly("x 4", "y 1");
    }

    @Test
    void aLimitOnClicksThatIsForEverIsRecountedInTheSameWay() {
        Limit fourClicks = Limit.of("clicks", 4, Windows.EVER, "ad");
        readThreeDays(costing("1", fourClicks, DAILY));
        logs.delete("a");
        Pipeline.Builder withoutTheBot = costing("1", fourClicks, DAILY).blacklist(bots("bot"));

        assertThat(recount(withoutTheBot, days(10, 11))).hasSize(1);

        read(withoutTheBot, "d", "2024-01-12T12:00:00Z,eve,x", "2024-01-12T13:00:00Z,fay,x");
        assertThat(rows(withoutTheBot, "daily")).contains("12 eve 1").doesNotContain("12 fay 1", "10 cat 1");
    }

    @Test
    void aRenamedTotalKeepsItsDaysAndItsBlocks() {
        readThreeDays(billing(DAILY));
        Limit renamed = Limit.budget("lifetime", "cost", BigDecimal.valueOf(4), Windows.EVER, "ad");
        read(costing("1", renamed, DAILY), "c", "2024-01-11T13:00:00Z,dan,x");

        assertThat(recount(costing("1", renamed, DAILY).blacklist(bots("bot")), days(10, 11)))
                .hasSize(1);
        assertThat(results(costing("1", renamed, DAILY)).usesOf(renamed, 0).orElseThrow())
                .map(BudgetUse::spent)
                .containsExactlyInAnyOrder("3", "1");
    }

    @Test
    void aRangeMustBeOfWholeDays() {
        Pipeline hourly = billing(Count.of("hours").per(Duration.ofHours(1))).build();
        TimeSpan hour = new TimeSpan(days(10, 11).from(), days(10, 11).from() + 3600);

        assertThat(new RecountScope(hourly, Set.of(), hour, NOW)
                        .fit()
                        .rangeError()
                        .orElseThrow())
                .contains("limit total")
                .endsWith("--from 2024-01-10T00:00:00Z --to 2024-01-11T00:00:00Z");
    }

    @Property(tries = 25, seed = "28")
    void aRecountOfAnyDayChangesNothingHoweverLateTheLinesCame(@ForAll long seed) {
        Random random = new Random(seed);
        TotalBudgetTest job = new TotalBudgetTest();
        Limit daily = Limit.budget("daily", "cost", BigDecimal.ONE, DAY, "ad").zoneFrom("zone");
        Pipeline.Builder pipeline =
                costing("0.25", daily, DAILY.zoneFrom("zone")).limit(TOTAL);
        for (int i = 0; i < 80; i++) {
            long second = days(5, 6).from() + (i / 6 - random.nextInt(3)) * 30_000L;
            String line = Instant.ofEpochSecond(second) + ",u" + i + "," + (random.nextBoolean() ? "x" : "y");
            job.logs.append("log" + i / 30, line);
            if (i % 10 == 9) {
                drain(job.job(pipeline), job.logs);
            }
        }
        List<String> spent = job.spent(pipeline);

        int day = 4 + random.nextInt(6);
        assertThat(job.recount(pipeline, days(day, day + 1))).isEmpty();
        assertThat(job.spent(pipeline)).isEqualTo(spent);
    }
}
