package dev.clicksieve.application.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.FakeSource;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.sieve.Tally;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** Tests how a batch is shared among parts, and what their results come to. */
class BatchResultTest {
    private static BatchResult resultOf(int part, String key) {
        Tally tally = new Tally(
                Ledger.EMPTY, Breakdown.EMPTY, Map.of(new Cell("ads", 0, List.of(key)), List.of(new Total.Clicks(1))));
        return BatchResult.of(
                part,
                Packed.of(tally, Long.MAX_VALUE),
                new BatchResult.OfPart(List.of(), List.of(), List.of(key), "receipt " + part, Map.of()));
    }

    @Property(seed = "25", tries = 200)
    void partsKeepTheSlicesInOrderAndDifferByAtMostOneSliceFromAnEvenShare(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 50) Integer> sizes,
            @ForAll @IntRange(min = 1, max = 8) int wanted) {
        List<Slice> slices =
                sizes.stream().map(lines -> FakeSource.slice("log", 0, lines)).toList();
        List<Part> parts = Part.share(slices, wanted);

        assertThat(parts).flatMap(Part::slices).isEqualTo(slices);
        assertThat(parts)
                .map(Part::number)
                .isEqualTo(IntStream.range(0, parts.size()).boxed().toList());
        assertThat(parts)
                .hasSizeLessThanOrEqualTo(wanted)
                .allMatch(part -> FakeSource.linesIn(part.slices())
                        <= FakeSource.linesIn(slices) / wanted + 1 + Collections.max(sizes));
    }

    @Test
    void resultsThatArriveOutOfOrderAreShownInLogOrder() {
        BatchResult merged = resultOf(2, "a").merge(resultOf(0, "b"), 100).merge(resultOf(1, "a"), 100);

        assertThat(merged.printed()).containsExactly("b", "a", "a");
        assertThat(merged.tally().unpack().cells())
                .containsEntry(new Cell("ads", 0, List.of("a")), List.of(new Total.Clicks(2)));
    }

    @Test
    void aResultThatIsTooLargeTakesInNoMoreCells() {
        long room = CommitSize.CELLS_PER_WINDOW + 2;
        BatchResult full = resultOf(0, "a").merge(resultOf(1, "b"), room);
        BatchResult over = resultOf(3, "d").merge(full.merge(resultOf(2, "c"), room), room);

        assertThat(List.of(full.tally().isComplete(), over.tally().isComplete()))
                .containsExactly(true, false);
        assertThat(over.tally().unpack().cells()).hasSize(3);
    }

    @Property(seed = "25", tries = 100)
    void eachClickLiesInASpanThatStartsNoLaterInTheLog(@ForAll long seed) {
        long[] millis =
                new Random(seed).longs(400, -1_000_000_000, 1_000_000_000).toArray();
        ClickTimes.Builder builder = new ClickTimes.Builder();
        IntStream.range(0, millis.length).forEach(offset -> builder.add(millis[offset], offset));
        List<ClickTimes> times = builder.take();

        assertThat(times).hasSizeLessThanOrEqualTo(257);
        assertThat(IntStream.range(0, millis.length))
                .allMatch(offset -> times.stream()
                        .anyMatch(hour -> hour.firstOffset() <= offset
                                && hour.span().contains(Math.floorDiv(millis[offset], 1000))));
        assertThat(builder.take()).isEmpty();
    }
}
