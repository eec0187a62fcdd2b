package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line is its time, its site, its address, its user and its price. */
class RollupTest extends ClickScenario {
    private static Count by(String name, String... fields) {
        return Count.of(name, fields)
                .per(HOUR)
                .measuring(Measure.sum("spend", "price"))
                .measuring(Measure.distinct("people", "user"))
                .measuring(Measure.lines("paid").only("price", Condition.oneOf("0.5", "1.25")))
                .measuring(Measure.ratio("each", "spend", "paid"));
    }

    private TestDriver driver() {
        return driver(Pipeline.named("test", Formats.csv("time", "site", "ip", "user", "price"))
                .time("time", ZoneOffset.UTC)
                .count(by("fine", "site", "ip"))
                .count(by("sites", "site"))
                .count(by("swapped", "ip", "site")));
    }

    private static Selection having(String test) {
        return Selection.ALL.by("site").having(Selection.Having.parse(test).orElseThrow());
    }

    @Test
    void rowsThatAreAddedUpAreThoseOfACountByFewerFields() {
        Random random = new Random(31);
        try (TestDriver driver = driver()) {
            driver.send(IntStream.range(0, 6000)
                    .mapToObj(i -> START.minusSeconds(random.nextInt(7200)) + ",s"
                            + random.nextInt(random.nextBoolean() ? 2 : 40) + ",ip" + random.nextInt(900) + ",u"
                            + random.nextInt(3000) + ","
                            + List.of("0", "0.5", "1.25").get(random.nextInt(3)))
                    .toArray(String[]::new));
            Results results = driver.results();
            for (Selection asked : List.of(
                    Selection.ALL,
                    Selection.ALL.total().sortedBy("people").top(7),
                    Selection.ALL.sortedBy("each").ascending().top(3),
                    Selection.ALL.where("site", "s1"))) {
                assertThat(results.rows("fine", asked.by("SITE"))).isNotEmpty().isEqualTo(results.rows("sites", asked));
            }
            Selection each = Selection.ALL.total().top(2, "site");
            assertThat(results.rows("fine", each.by("ip", "site"))).isEqualTo(results.rows("swapped", each));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spend<1     | c
            spend <= 1  | a c
            spend=1.000 | a
            spend>=1    | a b
            each>0.5    | b
            each<9      | a b
            """)
    void havingTestsTheRowsOnceTheyAreAddedUpAndARatioOverZeroFails(String test, String sites) {
        try (TestDriver driver = driver()) {
            driver.send(START + ",a,1,ann,0.5", START + ",a,2,ann,0.5", START + ",b,1,ann,1.25", START + ",c,1,ann,0");
            assertThat(driver.results().rows("fine", having(test)))
                    .map(row -> row.key().get("site"))
                    .containsExactly(sites.split(" ", -1));
        }
    }

    @Test
    void theLowestComeFirstButARatioOverZeroStaysLast() {
        try (TestDriver driver = driver()) {
            driver.send(START + ",a,1,ann,1.25", START + ",a,1,ann,1.25", START + ",b,1,ann,0.5", START + ",c,1,ann,0");
            assertThat(driver.results()
                            .rows("sites", Selection.ALL.sortedBy("each").ascending()))
                    .map(row -> row.key().get("site"))
                    .containsExactly("b", "a", "c");
            assertThat(driver.results().rows("sites", Selection.ALL.ascending().top(1)))
                    .map(Row::clicks)
                    .containsExactly(1L);
        }
    }

    @Test
    void whatTheCountLacksIsNamed() {
        Count count = by("fine", "site", "ip");
        assertThat(Selection.ALL.by("user").errorFor(count)).get().asString().contains("is not by 'user'");
        assertThat(having("ctr>1").errorFor(count)).get().asString().contains("spend, people");
        assertThat(Selection.ALL.by("site").top(1, "ip").errorFor(count))
                .contains("rows that are added up by site have no 'ip' for per");
        assertThat(Stream.of("spend", "spend>", ">1", "spend=>1", "spend>a").map(Selection.Having::parse))
                .allMatch(Optional::isEmpty);
    }
}
