package dev.clicksieve.application.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.TestClock;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.RememberedLimits;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Judgement;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.table.Table;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExplanationStepsTest {
    private final Pipeline.Builder builder =
            Pipeline.named("test", Formats.csv("time", "user", "ad")).time("time", ZoneOffset.UTC);

    /** Judges some clicks of noon in turn, and returns the steps of the last, after its fields. */
    private List<String> stepsOfLast(String... clicks) {
        Pipeline pipeline = builder.build();
        Rules rules = rulesOf(pipeline);
        Sieve sieve = new Sieve(rules, pipeline.headlessLayout());
        RememberedLimits limits = new RememberedLimits(pipeline.limits());
        List<Explanation.Step> steps = List.of();
        for (String click : clicks) {
            List<String> usages = new ArrayList<>();
            Judgement judgement = sieve.judge(LogLine.of("2024-01-31T12:00:00Z," + click, TestClock.START), reached -> {
                        usages.addAll(UsageText.ofEach(pipeline, reached, limits.statesOf(reached)));
                        return limits.decide(reached);
                    })
                    .orElseThrow();
            steps = new ExplanationSteps(
                            rules,
                            judgement,
                            Map.of(),
                            List.of(),
                            usages,
                            cell -> cell.count().equals("expired"))
                    .all()
                    .steps();
        }
        return steps.stream()
                .filter(step -> !Set.of("fields", "time").contains(step.stage()))
                .map(step -> step.stage() + ": " + step.verdict())
                .toList();
    }

    /** Each table has one row, which gives ad 7 a price. */
    private static Rules rulesOf(Pipeline pipeline) {
        Map<String, Reference> references = new HashMap<>();
        pipeline.blacklists()
                .forEach(list ->
                        references.put(list.referenceKey(), list.matcherOf(((Origin.Values) list.origin()).entries())));
        Containers.MutableRows prices = Containers.PLAIN.newRows(List.of("cpc"));
        prices.add("7", List.of("0.60"));
        pipeline.tables().forEach(table -> references.put(table.referenceKey(), prices));
        return new Rules(pipeline, references, TestClock.START);
    }

    @Test
    void aLineThatCannotBeParsedHasOnlyItsResult() {
        assertThat(stepsOfLast("ann")).containsExactly("result: rejected as too-few-fields: has 2 of 3 fields");
    }

    @Test
    void theStepsEndWithTheConditionThatSkipsTheLine() {
        builder.only("user", "ann").only("ad", "1", "2").count(Count.of("all"));

        assertThat(stepsOfLast("ann,7"))
                .containsExactly("only user: passes", "only ad: not one of 1, 2", "result: skipped");
    }

    @Test
    void eachListUpToTheOneThatBlocksHasItsVerdict() {
        builder.blacklist(Blacklist.of("other", "user").values("ann").only("ad", Condition.oneOf("1")))
                .blacklist(Blacklist.of("trial", "user").values("ann").observing())
                .blacklist(Blacklist.of("bots", "user").values("ann"))
                .blacklist(Blacklist.of("later", "user").values("ann"))
                .count(Count.of("stopped", Fields.RULE).taking(Outcome.BLOCKED));

        assertThat(stepsOfLast("ann,7"))
                .containsExactly(
                        "blacklist other: does not apply, as ad is not one of 1",
                        "blacklist trial: matches entry 'ann', but only observes",
                        "blacklist bots: matches entry 'ann'",
                        "count stopped: +1 for {\"_rule\":\"bots\"}",
                        "result: blocked by bots");
    }

    @Test
    void aTablesRowIsShownOnceBeforeTheBudgetThatUsesIt() {
        builder.table(Table.of("ads", "ad"))
                .limit(Limit.budget("daily", "ads.cpc", BigDecimal.ONE, Duration.ofDays(1), "ad"));

        assertThat(stepsOfLast("ann,7", "bob,7"))
                .containsExactly(
                        "table ads: ads.cpc=\"0.60\"",
                        "limit daily: more than 1 of ads.cpc in 1d; 0.60 of 1 used in the window from 2024-01-31T00:00:00Z, and this click costs 0.60",
                        "result: blocked by daily");
    }

    @Test
    void aSlidingLimitNamesTheClickThatIsRepeatedOrCountsThoseBefore() {
        builder.limit(Limit.within("few", 3, Duration.ofMinutes(1), "user"))
                .limit(Limit.within("repeats", 1, Duration.ofMinutes(1), "user", "ad"));

        assertThat(stepsOfLast("ann,7", "ann,8"))
                .startsWith("limit few: passes; 1 of 3 used in the 1m up to this click", "limit repeats: passes");
        assertThat(stepsOfLast("ann,7", "ann,7"))
                .startsWith("limit repeats: more than 1 within 1m; it repeats the click at 2024-01-31T12:00:00Z");
    }

    @Test
    void aClickWithoutAKeyHasNoUsage() {
        builder.limit(Limit.of("once", 1, Duration.ofDays(1), "user"));

        assertThat(stepsOfLast("-,7", "-,7")).containsExactly("limit once: passes", "result: counted");
    }

    @Test
    void eachCountSaysWhatItGainsOrWhyItDoesNotApply() {
        builder.table(Table.of("ads", "ad"))
                .count(Count.of("spend", "ad")
                        .per(Duration.ofHours(1))
                        .summing("ads.cpc")
                        .measuring(Measure.distinct("users", "user"))
                        .measuring(Measure.lines("views"))
                        .measuring(Measure.lines("blocked").taking(Outcome.BLOCKED)))
                .count(Count.of("others").only("user", Condition.oneOf("bob")))
                .count(Count.of("expired").per(Duration.ofHours(1)));

        assertThat(stepsOfLast("ann,7"))
                .containsExactly(
                        "table ads: ads.cpc=\"0.60\"",
                        "count others: does not apply, as user is not one of bob",
                        "count spend: +1 for {\"ad\":\"7\"} in the window from 2024-01-31T12:00:00Z, sum +0.60, users includes its user, views +1",
                        "result: counted");
    }
}
