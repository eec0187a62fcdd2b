package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObservedLinesTest extends ClickScenario {
    @Test
    void aLineIsTakenOnceForEachRuleThatWouldHaveBlockedItBesideItsOwnFate() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("user", "ad"))
                .blacklist(Blacklist.of("suspects", "user").values("bot").observing())
                .blacklist(Blacklist.of("paused", "ad").values("old"))
                .limit(Limit.of("once", 1, HOUR, "user").observing())
                .count(Count.of("hit", "user", Fields.RULE).taking(Outcome.OBSERVED))
                .count(Count.of("fates", Fields.RULE).taking(Outcome.COUNTED, Outcome.BLOCKED));
        try (TestDriver driver = driver(pipeline)) {
            driver.send("ann,a", "bob,a", "ann,a", "bot,a", "bot,a", "bot,old");

            assertThat(brief(driver.rows("hit")))
                    .containsExactly("[bot, suspects] 3", "[ann, once] 1", "[bot, once] 1");
            assertThat(brief(driver.rows("fates"))).containsExactly("[] 5", "[paused] 1");
            assertThat(driver.ledger().observed()).isEqualTo(Map.of("suspects", 3L, "once", 2L));
        }
    }
}
