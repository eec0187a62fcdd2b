package dev.clicksieve.application.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SelectionTest {
    private static final Count HOURLY = Count.of("hourly", "ad", "site").per(Duration.ofHours(1));

    private static Selection between(long fromMillis, long toMillis) {
        return new Selection(
                Optional.of(Instant.ofEpochMilli(fromMillis)),
                Optional.of(Instant.ofEpochMilli(toMillis)),
                10,
                "",
                false,
                "",
                false,
                List.of(),
                List.of(),
                List.of(),
                "");
    }

    @Property(seed = "25", tries = 300)
    void aWindowIsChosenIfAnyOfItLiesInTheRange(
            @ForAll @IntRange(max = 20_000) int from, @ForAll @IntRange(min = 1, max = 20_000) int length) {
        TimeSpan span =
                between(from, from + length).spanOf(Count.of("quick").per(Duration.ofSeconds(5)), ZoneOffset.UTC);

        for (long window = 0; window < 50; window += 5) {
            assertThat(span.contains(window)).isEqualTo(window * 1000 < from + length && from < (window + 5) * 1000);
        }
    }

    @Test
    void aCountWithoutWindowsIgnoresTheRange() {
        assertThat(between(0, 1).total().spanOf(Count.of("all"), ZoneOffset.UTC))
                .isEqualTo(TimeSpan.ALL);
    }

    @Test
    void aTotalThatCutsAWindowNamesTheRangeThatItIsReallyOf() {
        assertThat(between(0, 3_600_000).total().widerRangeOfTotal(HOURLY, ZoneOffset.UTC))
                .isEmpty();
        assertThat(between(0, 3_600_001).widerRangeOfTotal(HOURLY, ZoneOffset.UTC))
                .isEmpty();
        assertThat(between(0, 3_600_001).total().widerRangeOfTotal(HOURLY, ZoneOffset.UTC))
                .contains("--from 1970-01-01T00:00:00Z --to 1970-01-01T02:00:00Z");
    }

    @Test
    void aRowNeedsOneOfTheValuesOfEachFieldThatIsFiltered() {
        Predicate<List<String>> filter = Selection.ALL
                .where("AD", "1")
                .where("ad", " 2 ")
                .where("site", "x")
                .filterFor(HOURLY);

        assertThat(Stream.of("1 x", "2 x", "3 x", "1 y").filter(key -> filter.test(List.of(key.split(" ", -1)))))
                .containsExactly("1 x", "2 x");
    }

    @Test
    void aFieldOrMeasureThatTheCountLacksIsNamedBesideThoseThatItHas() {
        assertThat(Selection.ALL.top(3, "user").errorFor(HOURLY))
                .contains("the count 'hourly' is not by 'user'; its fields are: ad, site");
        assertThat(Selection.ALL.sortedBy("sum").errorFor(HOURLY))
                .contains("the count 'hourly' has no measure 'sum'; its measures are: clicks");
        assertThat(Selection.ALL.sortedBy("sum").errorFor(HOURLY.summing("cpc")))
                .isEmpty();
    }
}
