package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Windows;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each line is its time, its campaign, its cost and its budget. */
class BudgetWarningTest extends ClickScenario {
    private static final Limit HOURLY = budget("hourly", HOUR).maxFrom("max");

    private static Limit budget(String name, Duration per) {
        return Limit.budget(name, "cost", BigDecimal.TEN, per, "campaign").warningAt(new BigDecimal("0.8"));
    }

    /** Makes a run of these clicks, a second apart, and returns all events so far. */
    private List<String> eventsAfter(List<Limit> limits, long second, String... clicks) {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("time", "campaign", "cost", "max"))
                .time("time", ZoneOffset.UTC);
        limits.forEach(pipeline::limit);
        try (TestDriver driver = driver(pipeline)) {
            driver.send(IntStream.range(0, clicks.length)
                    .mapToObj(i -> START.plusSeconds(second + i) + "," + clicks[i])
                    .toArray(String[]::new));
            List<LimitEvent> events = driver.results().events();
            assertThat(events).map(LimitEvent::id).doesNotHaveDuplicates();
            return events.stream()
                    .map(event -> String.join(
                            " ",
                            event.type(),
                            event.rule(),
                            event.key(),
                            event.details().get("max"),
                            "at " + Duration.between(START, event.time()).toSeconds()))
                    .toList();
        }
    }

    @Test
    void eachKeyWindowAndMaxWarnsOnceAtTheClickThatReachesTheShare() {
        List<Limit> limits = List.of(HOURLY);
        assertThat(eventsAfter(limits, 0, "a,7.99,10", "b,7,10", "a,0.01,10", "a,1,10", "c,9,"))
                .containsExactly("budget-warning hourly a 10 at 2");
        assertThat(eventsAfter(limits, 10, "a,1,10.00", "a,1,10", "a,5,20", "a,1,20"))
                .containsExactly(
                        "budget-warning hourly a 10 at 2",
                        "budget hourly a 10 at 11",
                        "budget-warning hourly a 20 at 13");
        assertThat(eventsAfter(limits, 3600, "a,9,10")).hasSize(4).endsWith("budget-warning hourly a 10 at 3600");
    }

    @Test
    void oneClickCanHaveTwoBudgetsWarn() {
        assertThat(eventsAfter(List.of(HOURLY, budget("total", Windows.EVER)), 0, "a,9,10"))
                .containsExactly("budget-warning hourly a 10 at 0", "budget-warning total a 10 at 0");
    }

    @Test
    void aClickThatIsBlockedSpendsNothingAndABudgetThatObservesIsSilent() {
        assertThat(eventsAfter(List.of(HOURLY, budget("trial", HOUR).observing()), 0, "a,11,10", "b,9,100"))
                .containsExactly("budget hourly a 10 at 0");
    }
}
