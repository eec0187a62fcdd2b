package dev.clicksieve.domain.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.ConfigError;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.DecimalMark;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConditionTest {
    private static final Condition CLICKS = Condition.oneOf("click");

    private static List<String> passing(Condition condition, String... values) {
        return Stream.of(values).filter(condition.compile(DecimalMark.POINT)).toList();
    }

    private static Pipeline.Builder events() {
        return Pipeline.named("test", Formats.csv("event", "user"));
    }

    @Test
    void aRangeHoldsForNumbersAloneAndIncludesItsEnds() {
        Condition range = Condition.atLeast(new BigDecimal("200")).and(Condition.atMost(new BigDecimal("399")));

        assertThat(passing(range, "199", "200", "3e2", "399.0", "399.1", "2000", "-", "", "ok"))
                .containsExactly("200", "3e2", "399.0");
        assertThat(passing(range.negated(), "200", "-")).containsExactly("-");
        assertThat(range).hasToString("a number from 200 to 399");
    }

    @Test
    void aValueMatchesAsInABlacklist() {
        assertThat(passing(Condition.matching(Match.CONTAINS, "bot"), "RoBot", "bolt"))
                .containsExactly("RoBot");
        assertThat(passing(Condition.matching(Match.IP, "10.0.0.0/8"), "10.1.1.1:80", "11.0.0.1"))
                .containsExactly("10.1.1.1:80");
        assertThat(passing(Condition.oneOf(""), "", "-")).containsExactly("");
    }

    @Test
    void aLineOutsideAListsOnlyPassesIt() {
        assertThat(Judged.of(
                                events().blacklist(Blacklist.of("bots", "user")
                                        .values("bot")
                                        .only("event", CLICKS)),
                                "view,bot",
                                "click,bot")
                        .words())
                .containsExactly("view|bot", "bots: bot");
    }

    @Test
    void aLineOutsideALimitsOnlyUsesNoAllowanceAndIgnoresItsBans() {
        Limit once = Limit.of("once", 1, Duration.ofDays(1), "user")
                .banning("user", Duration.ofDays(1))
                .only("event", CLICKS);

        assertThat(Judged.of(events().limit(once), "view,a", "click,a", "click,a", "view,a", "click,a")
                        .words())
                .containsExactly("view|a", "click|a", "once: more than 1 in 1d", "view|a", "once: user a is banned");
    }

    @Test
    void aCountsOnlyChangesNeitherAnotherCountNorTheLedger() {
        Judged judged = Judged.of(
                events().count(Count.of("clicks", "user").only("event", CLICKS)).count(Count.of("all", "user")),
                "view,a",
                "click,a",
                "view,b");

        assertThat(judged.cells("clicks")).containsExactly("[a] 1");
        assertThat(judged.cells("all")).containsExactly("[a] 2", "[b] 1");
        assertThat(judged.ledger().counted()).isEqualTo(3);
    }

    @Test
    void aConditionThatCannotWorkIsAnErrorAtItsPlace() {
        Pipeline.Builder pipeline = events().only(
                        "user", Condition.atLeast(BigDecimal.TEN).and(Condition.atMost(BigDecimal.ONE)))
                .count(Count.of("c")
                        .only("user", Condition.matching(Match.IP, "x").negated())
                        .only("kind", CLICKS));

        assertThat(pipeline.validate().getError().map(ConfigError::path))
                .containsExactly("only.user", "counts.c.only.user", "counts.c.only.kind");
    }

    @Test
    void aLogMayHaveDecimalCommasBesideATableThatHasPoints() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.words("price", "ad"))
                .decimalMark(DecimalMark.COMMA)
                .table(Judged.table("ad", "ad", List.of("cpc"), "7,0.5"))
                .count(Count.of("paid", "price").summing("price"))
                .count(Count.of("dear")
                        .only("price", Condition.atLeast(new BigDecimal("1.2")))
                        .summing("ad.cpc"));
        Judged judged = Judged.of(pipeline, "1,234 7", "0,5 7", "1.234 7", "1.234,5 7");

        assertThat(judged.cells("paid"))
                .containsExactly("[0,5] 1 0.5", "[1,234] 1 1.234", "[1.234,5] 1 0", "[1.234] 1 0");
        assertThat(judged.cells("dear")).containsExactly("[] 1 0.5");
        assertThat(judged.ledger().unsummed()).isEqualTo(Map.of("paid", 2L));
    }
}
