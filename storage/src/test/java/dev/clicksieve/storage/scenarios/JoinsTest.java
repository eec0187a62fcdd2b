package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pick;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.state.LimitedClicks;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a live job does with lines that wait. Each line is its time, its kind, its impression and its user. */
class JoinsTest extends ClickScenario {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    static final Join SHOWN = Join.of("shown", HOUR, "imp")
            .only("kind", Condition.oneOf("click"))
            .to("kind", Condition.oneOf("view"))
            .required();

    private static final Join TOUCH = Join.of("touch", Duration.ofDays(7), "user")
            .only("kind", Condition.oneOf("sale"))
            .to("kind", Condition.oneOf("click"))
            .picking(Pick.LAST);

    static Pipeline.Builder with(Join... joins) {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("time", "kind", "imp", "user"))
                .time("time", ZoneOffset.UTC);
        Stream.of(joins).forEach(pipeline::join);
        return pipeline;
    }

    static String line(long second, String rest) {
        return START.plusSeconds(second) + "," + rest;
    }

    private static List<String> words(List<Fate> fates) {
        return LimitedClicks.words(fates);
    }

    @Test
    void aClickGoesOnAsSoonAsItsImpressionIsReadAndIsBlockedOnceItsWaitIsOver() {
        try (TestDriver driver = driver(with(SHOWN))) {
            assertThat(words(driver.send(
                            line(0, "view,1,ann"),
                            line(0, "click,1,ann"),
                            line(0, "click,2,bob"),
                            line(0, "click,3,bot"),
                            line(0, "click,,bot"))))
                    .containsExactly("passes", "passes", "shown");
            driver.advance(MINUTE.minusMillis(1));
            assertThat(driver.results().status().joins().get(0).json(START.plusSeconds(59)))
                    .containsEntry("matched", 1L)
                    .containsEntry("unmatched", 1L)
                    .containsEntry("waiting", 2L)
                    .containsEntry("oldest_wait_seconds", 59L);

            assertThat(driver.send(line(-3, "view,2,bob")))
                    .first()
                    .isInstanceOfSatisfying(
                            Fate.Counted.class,
                            click -> assertThat(click.click().get("shown._delay"))
                                    .isEqualTo("3"));
            driver.advance(Duration.ofMillis(1));

            assertThat(driver.send())
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Fate.Blocked.class,
                            click -> assertThat(click.entry()).isEqualTo("no partner with the same imp within 1h"));
            assertThat(driver.ledger().waiting()).isZero();
        }
    }

    @Test
    void aLineThatIsShippedLateStillWaitsFromItsReading() {
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(-5000, "click,1,ann"), line(0, "view,9,eve"));
            driver.advance(MINUTE.minusSeconds(1));

            assertThat(words(driver.send(line(-5001, "view,1,ann")))).containsExactly("passes", "passes");
        }
    }

    @Test
    void aSaleWaitsOnlyForTheClicksOfItsOwnUserThatWait() {
        Count sales = Count.of("sales", "user", "touch.imp").only("kind", Condition.oneOf("sale"));
        try (TestDriver driver = driver(with(SHOWN.waiting(HOUR), TOUCH).count(sales))) {
            driver.send(line(-9, "click,1,ann"), line(0, "sale,,ann"), line(0, "sale,,bob"));
            driver.advance(MINUTE);
            assertThat(brief(driver.rows("sales"))).containsExactly("[bob, unknown] 1");

            driver.send(line(-10, "view,1,ann"));

            assertThat(brief(driver.rows("sales"))).containsExactly("[ann, 1] 1", "[bob, unknown] 1");
        }
    }

    @Test
    void aJoinThatIsAddedBlocksNothingUntilItHasSeenAWholeWithin() {
        try (TestDriver before = driver(with())) {
            before.send(line(-10, "view,1,ann"));
        }
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(3590, "click,1,ann"), line(3600, "click,2,bot"));
            driver.advance(HOUR.plus(MINUTE));

            assertThat(words(driver.send())).containsExactly("passes", "shown");
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("had not seen a whole within");
        }
    }

    @Test
    void linesThatWaitOutlastTheirRunAndEvenTheirJoin() {
        Count users = Count.of("users", "USER");
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(0, "click,1,ann"), line(0, "click,2,bob"));
        }
        try (TestDriver driver = driver(with(SHOWN).count(users))) {
            driver.send(line(0, "view,1,eve"));
            assertThat(brief(driver.rows("users"))).containsExactly("[ann] 1", "[eve] 1");
        }
        try (TestDriver driver = driver(with().count(users))) {
            assertThat(words(driver.send())).containsExactly("passes");
            assertThat(driver.ledger())
                    .extracting(Ledger::read, Ledger::counted, Ledger::waiting)
                    .containsExactly(3L, 3L, 0L);
        }
        assertThat(store.hashes()).noneMatch(hash -> hash.contains("join.") || hash.equals("waiting"));
    }

    @Test
    void aLineWhosePartnersAreForgottenIsTooLateAndNeverUnmatched() {
        try (TestDriver driver = driver(with(SHOWN.remembering(HOUR)))) {
            driver.send(line(0, "view,1,ann"));
            driver.advance(Duration.ofHours(5));

            assertThat(words(driver.send(line(5, "click,1,ann")))).containsExactly("too-late");
            assertThat(driver.results().rejects())
                    .singleElement()
                    .extracting(Reject::detail)
                    .asString()
                    .contains("join shown has forgotten");
        }
    }

    @Test
    void aSumOfAPartnersFieldNamesTheJoinThatHasFoundNone() {
        try (TestDriver driver = driver(with(TOUCH).count(Count.of("delays").summing("touch._delay")))) {
            driver.send(line(0, "sale,,"));
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("join touch has found no partner for it");
        }
    }

    @Test
    void aFieldThatEarlierPartnersHaveNotKeptIsNamed() {
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(0, "view,1,ann"));
        }
        try (TestDriver driver =
                driver(with(SHOWN).count(Count.of("seen", "shown.user").only("kind", Condition.oneOf("click"))))) {
            driver.send(line(0, "view,2,bob"), line(0, "click,1,eve"), line(0, "click,2,eve"));
            assertThat(brief(driver.rows("seen"))).containsExactlyInAnyOrder("[bob] 1", "[unknown] 1");
            assertThat(driver.results().status().notices())
                    .anyMatch(notice -> notice.contains("so far lack shown.user"));
        }
    }

    @Test
    void theWindowsThatSuchPartnersReachArePartialIfTheyDependOnTheField() {
        Count daily = Count.of("daily").per(Duration.ofDays(1));
        try (TestDriver driver = driver(with(SHOWN).count(daily))) {
            driver.send(line(0, "view,1,ann"));
        }
        try (TestDriver driver = driver(with(SHOWN).count(daily).count(Count.of("seen", "shown.user")))) {
            assertThat(driver.rows("daily")).map(Row::isPartial).containsExactly(false);
        }
        try (TestDriver driver = driver(with(SHOWN)
                .count(daily)
                .blacklist(Blacklist.of("odd", "shown.kind").values("x")))) {
            driver.send(line(0, "click,1,ann"), line(86_400, "view,2,bob"));
            assertThat(driver.rows("daily")).map(Row::isPartial).containsExactly(true, false);
        }
    }

    @Test
    void aJoinThatObservesCountsEachLineOnce() {
        Blacklist watched = Blacklist.of("watched", "user").values("bot").observing();
        try (TestDriver driver = driver(with(SHOWN.observing()).blacklist(watched))) {
            driver.send(line(0, "click,1,bot"));
            assertThat(driver.ledger().observed()).isEmpty();
            driver.advance(MINUTE);

            assertThat(driver.ledger().observed()).isEqualTo(Map.of("shown", 1L, "watched", 1L));
            assertThat(driver.ledger().counted()).isOne();
        }
    }

    @Test
    void anImpressionTakesAtMostThirtyTwoBytes() {
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(IntStream.range(0, 50_000)
                    .mapToObj(i -> line(-1 - i % 3000, "view," + new UUID(i, i) + ",ann"))
                    .toArray(String[]::new));
        }
        AtomicLong bytes = new AtomicLong();
        store.hashes()
                .forEach(hash -> store.scan(hash, (field, value) -> bytes.addAndGet(field.length + value.length)));

        assertThat(bytes.get() / 50_000).isBetween(17L, 32L);
    }

    @Test
    void aCloseWaitsForTheLinesOfItsRange() {
        try (TestDriver driver = driver(with(SHOWN).count(Count.of("daily").per(Duration.ofDays(1))))) {
            driver.send(line(-86_400, "click,1,ann"));
            Statements statements = driver.results().statements("daily");
            Instant midnight = START.truncatedTo(ChronoUnit.DAYS);

            assertThat(statements.obstacleTo(midnight))
                    .get()
                    .asString()
                    .contains("waits for its partner in join shown");
            driver.advance(MINUTE);
            assertThat(statements.obstacleTo(midnight)).isEmpty();
        }
    }

    @Test
    void explainNamesThePartnerOrSaysWhyThereIsNone() {
        Pipeline.Builder pipeline = with(SHOWN).count(Count.of("seen", "shown.user"));
        try (TestDriver driver = driver(pipeline)) {
            driver.send(line(-2, "view,1,ann"));
        }
        Function<String, List<String>> explain =
                text -> Explanation.of(
                                job(pipeline),
                                new PastedLine(line(0, text), pipeline.build().headlessLayout(), List.of()))
                        .steps()
                        .stream()
                        .map(step -> step.stage() + ": " + step.verdict())
                        .toList();

        assertThat(explain.apply("click,1,bob"))
                .contains(
                        "join shown: its partner is the line of 2024-01-31T11:59:58Z: shown._delay=\"2\" shown.user=\"ann\"",
                        "result: counted");
        assertThat(explain.apply("click,2,bob"))
                .anyMatch(step -> step.startsWith("join shown: no partner with imp=\"2\" from"))
                .contains("result: blocked by shown");
        assertThat(explain.apply("click,undefined,bob")).contains("join shown: no partner, as imp holds no id");
    }
}
