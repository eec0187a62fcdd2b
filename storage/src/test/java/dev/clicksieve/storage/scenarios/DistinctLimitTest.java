package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.state.LimitedClicks;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each line is its time, its address and its user. */
class DistinctLimitTest extends ClickScenario {
    private static final Limit FARM = Limit.distinct("farm", "user", 2, HOUR, "ip");

    private static Pipeline.Builder with(Limit limit) {
        return Pipeline.named("test", Formats.csv("time", "ip", "user"))
                .time("time", ZoneOffset.UTC)
                .limit(limit);
    }

    private static List<String> send(TestDriver driver, long second, String... clicks) {
        return LimitedClicks.words(driver.send(Stream.of(clicks)
                .map(click -> START.plusSeconds(second) + "," + click)
                .toArray(String[]::new)));
    }

    @Test
    void theFirstValuesOfAKeyPassForTheWholeWindowAndThroughARestart() {
        try (TestDriver driver = driver(with(FARM))) {
            assertThat(send(driver, 0, "a,ann", "a,ann", "a,bob", "a,eve", "b,eve"))
                    .containsExactly("passes", "passes", "passes", "farm", "passes");
        }
        try (TestDriver driver = driver(with(FARM))) {
            assertThat(send(driver, 1, "a,eve", "a,bob", "a,", "a,undefined"))
                    .containsExactly("farm", "passes", "passes", "passes");
            assertThat(send(driver, 3600, "a,eve")).containsExactly("passes");
        }
    }

    @Test
    void theFirstValueTooManyBansTheKey() {
        try (TestDriver driver = driver(with(FARM.banning("ip", Duration.ofMinutes(1))))) {
            assertThat(send(driver, 0, "a,ann", "a,bob", "a,eve", "a,ann"))
                    .containsExactly("passes", "passes", "farm", "farm");
            assertThat(send(driver, 60, "a,ann", "a,joe")).containsExactly("passes", "farm");
            assertThat(driver.results().events())
                    .singleElement()
                    .extracting(LimitEvent::key)
                    .isEqualTo("a");
        }
    }

    @Test
    void theValuesThatAreBlockedTakeNoRoom() {
        try (TestDriver driver = driver(with(FARM))) {
            send(
                    driver,
                    0,
                    IntStream.range(0, 20_000).mapToObj(user -> "a,u" + user).toArray(String[]::new));
        }
        AtomicLong bytes = new AtomicLong();
        store.hashes().stream()
                .filter(hash -> hash.startsWith("usage:"))
                .forEach(hash -> store.scan(hash, (field, value) -> bytes.addAndGet(value.length)));
        assertThat(bytes.get()).isBetween(1L, 500L);
    }

    @Test
    void explainKnowsTheValuesThatHavePassed() {
        try (TestDriver driver = driver(with(FARM))) {
            send(driver, 0, "a,张三", "a,bob");
        }
        Function<String, String> explain = user -> Explanation.of(
                        job(with(FARM)),
                        new PastedLine(START + ",a," + user, with(FARM).build().headlessLayout(), List.of()))
                .steps()
                .toString();
        assertThat(explain.apply("张三"))
                .contains("2 of 2 used", "in values of user")
                .doesNotContain("blocked");
        assertThat(explain.apply("eve")).contains("blocked by farm");
    }

    @Test
    void anotherFieldIsAnotherMeaning() {
        try (TestDriver driver = driver(with(FARM))) {
            send(driver, 0, "a,ann");
        }
        assertThatThrownBy(() -> driver(with(Limit.of("farm", 2, HOUR, "ip")))).hasMessageContaining("has changed");
    }
}
