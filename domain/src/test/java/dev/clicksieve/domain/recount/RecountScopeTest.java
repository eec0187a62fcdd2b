package dev.clicksieve.domain.recount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windows;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecountScopeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Duration DAY = Duration.ofDays(1);
    private static final Instant NOW = Instant.parse("2024-02-15T12:00:00Z");
    private static final Limit DAILY = Limit.of("daily", 5, DAY, "user");
    private static final Limit REPEATS = Limit.within("repeats", 1, Duration.ofSeconds(10), "user");

    private final Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("time", "user", "ad"))
            .time("time", BERLIN)
            .count(Count.of("hours", "ad").per(Duration.ofHours(1)));

    private static long at(String time) {
        return LocalDateTime.parse("2024-" + time).atZone(BERLIN).toEpochSecond();
    }

    private static TimeSpan span(String from, String to) {
        return new TimeSpan(at(from), at(to));
    }

    private RecountScope scope(TimeSpan range, String... counts) {
        return new RecountScope(pipeline.build(), Set.of(counts), range, NOW);
    }

    @Test
    void aRangeThatCutsAWindowIsRefusedWithTheNearestThatDoesNot() {
        pipeline.count(Count.of("months", "ad").per(Windows.MONTH));
        TimeSpan day = span("01-30T00:00", "01-31T00:00");

        assertThat(scope(day, "hours").fit().rangeError()).isEmpty();
        assertThat(scope(day).fit().rangeError().orElseThrow())
                .contains("count months", "--from 2024-01-01T00:00:00+01:00 --to 2024-02-01T00:00:00+01:00, or choose");
        assertThat(scope(new TimeSpan(at("01-30T10:30"), Long.MAX_VALUE), "hours")
                        .fit()
                        .rangeError()
                        .orElseThrow())
                .endsWith("is --from 2024-01-30T10:00:00+01:00");
    }

    @Test
    void theNearestRangeFitsWeeksAndMonthsAtOnce() {
        pipeline.count(Count.of("weeks", "ad").per(DAY.multipliedBy(7)))
                .count(Count.of("months", "ad").per(Windows.MONTH));

        assertThat(scope(span("01-30T00:00", "01-31T00:00")).fit().nearestRange(List.of()))
                .isEqualTo(span("01-01T00:00", "04-01T00:00"));
    }

    @Test
    void aCountWithoutWindowsCanOnlyBeRecountedForAllTime() {
        pipeline.count(Count.of("ever", "ad"));
        RecountScope day = scope(span("01-30T00:00", "01-31T00:00"));

        assertThat(day.fit().rangeError().orElseThrow()).startsWith("count ever has no windows");
        assertThat(day.fit().optionsFor(day.fit().nearestRange(List.of()))).startsWith("all time");
        assertThat(scope(TimeSpan.ALL, "ever"))
                .extracting(
                        all -> all.fit().rangeError(),
                        RecountScope::needsTimes,
                        RecountScope::takesEveryCount,
                        RecountScope::isWhole)
                .containsExactly(Optional.empty(), false, false, false);
        assertThat(scope(TimeSpan.ALL))
                .extracting(RecountScope::needsTimes, RecountScope::takesEveryCount, RecountScope::isWhole)
                .containsOnly(true);
    }

    @Test
    void eachLimitReachesOnFromTheReachOfTheLaterOnes() {
        TimeSpan hour = span("01-30T10:00", "01-30T11:00");
        assertThat(scope(hour).neededTimes()).isEqualTo(hour);

        pipeline.limit(Limit.budget("budget", "ad", BigDecimal.TEN, DAY, "user"))
                .limit(REPEATS);

        assertThat(scope(hour).neededTimes()).isEqualTo(span("01-29T23:59:50", "01-31T00:00:10"));
    }

    @Test
    void aBanReachesBackToTheWindowThatMayHaveCausedIt() {
        pipeline.limit(DAILY.banning("user", Duration.ofHours(11)));

        assertThat(scope(span("01-30T10:00", "01-30T11:00")).neededTimes())
                .isEqualTo(span("01-29T00:00", "01-31T00:00"));
    }

    @Test
    void windowsThatACountNoLongerKeepsAreNeededOnlyForTheLedger() {
        pipeline.count(Count.of("recent", "ad").per(DAY).keeping(DAY));

        assertThat(scope(TimeSpan.ALL, "recent").neededTimes())
                .isEqualTo(new TimeSpan(at("02-14T00:00"), Long.MAX_VALUE));
        assertThat(scope(TimeSpan.ALL).neededTimes()).isEqualTo(TimeSpan.ALL);
        assertThat(scope(span("01-30T00:00", "01-31T00:00"), "recent")
                        .fit()
                        .rangeError()
                        .orElseThrow())
                .contains("past its count's keep");
    }

    @Test
    void aLimitsWindowIsReplacedIfItIsOpenOrLiesWhollyInTheRange() {
        RecountScope scope = scope(span("02-13T10:00", "02-15T10:00"));

        assertThat(Stream.of("02-13T00:00", "02-14T00:00", "02-15T00:00", "02-16T00:00")
                        .map(day -> List.of(scope.touchesOpen(DAILY, at(day)), scope.replaces(DAILY, at(day)))))
                .containsExactly(
                        List.of(false, false), List.of(false, true), List.of(true, true), List.of(false, false));
        assertThat(scope.fit().nearestRange(List.of(REPEATS, DAILY))).isEqualTo(span("02-13T00:00", "02-16T00:00"));
    }

    @Test
    void onlyTheTablesBehindTheRulesAndTheChosenCountsMatter() {
        pipeline.table(Table.of("ad", "ad"))
                .table(Table.of("member", "user"))
                .count(Count.of("campaigns", "ad.campaign"))
                .only("member.tier", "paid");

        assertThat(scope(TimeSpan.ALL, "hours").tables()).map(Table::name).containsExactly("member");
        assertThat(scope(TimeSpan.ALL).tables()).map(Table::name).containsExactly("member", "ad");
    }

    @Test
    void aTableThatARuleUsesAlsoMattersWhereTheLimitsReach() {
        Table price = Table.of("price", "ad");
        Table names = Table.of("names", "ad");
        pipeline.table(price)
                .table(names)
                .count(Count.of("named", "names.name").per(DAY))
                .limit(Limit.budget("budget", "price.cpc", BigDecimal.TEN, Windows.MONTH, "ad"));
        RecountScope day = scope(span("01-20T00:00", "01-21T00:00"));

        assertThat(List.of(day.timesThatUse(price), day.timesThatUse(names)))
                .containsExactly(span("01-01T00:00", "02-01T00:00"), day.range());
    }
}
