package dev.clicksieve.domain.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimeSpansTest {
    private static TimeSpans spans(long... bounds) {
        return TimeSpans.of(IntStream.range(0, bounds.length / 2)
                .mapToObj(i -> new TimeSpan(bounds[2 * i], bounds[2 * i + 1]))
                .toList());
    }

    @Test
    void spansThatTouchAreJoinedAndOthersStayApart() {
        assertThat(spans(9, 10, 0, 5, 5, 8, 20, 20).spans()).containsExactly(new TimeSpan(0, 8), new TimeSpan(9, 10));
        assertThat(spans(0, 5).plus(TimeSpans.of(TimeSpan.ALL)).spans()).containsExactly(TimeSpan.ALL);
        assertThat(List.of(spans(0, 5, 7, 9).end(), TimeSpans.NONE.end())).containsExactly(9L, Long.MIN_VALUE);
    }

    @Test
    void aRangeCanBeTakenOutOfTheMiddle() {
        TimeSpans rest = spans(0, 10).minus(new TimeSpan(3, 5));

        assertThat(rest).isEqualTo(spans(0, 3, 5, 10));
        assertThat(List.of(rest.overlaps(new TimeSpan(3, 5)), rest.overlaps(new TimeSpan(4, 6))))
                .containsExactly(false, true);
        assertThat(rest.minus(TimeSpan.ALL)).isEqualTo(TimeSpans.NONE);
        assertThat(rest.minus(new TimeSpan(8, 2))).isEqualTo(rest);
    }

    @Test
    void onlyTheNarrowestGapIsFilledWhenThereIsOneSpanTooMany() {
        TimeSpans squares = TimeSpans.of(LongStream.rangeClosed(1, TimeSpans.MOST + 1)
                .mapToObj(i -> new TimeSpan(i * i, i * i + 1))
                .toList());

        assertThat(squares.spans()).hasSize(TimeSpans.MOST).startsWith(new TimeSpan(1, 5), new TimeSpan(9, 10));
    }

    @Property(seed = "16", tries = 100)
    void everyTimeThatWasAddedIsHeldInBoundedRoom(@ForAll long seed) {
        List<TimeSpan> added = new Random(seed)
                .longs(200, -5_000_000, 5_000_000)
                .mapToObj(millis -> TimeSpan.ofMillis(millis, millis))
                .toList();

        TimeSpans all = added.stream().map(TimeSpans::of).reduce(TimeSpans.NONE, TimeSpans::plus);

        assertThat(added).allMatch(all::overlaps);
        assertThat(all.spans()).hasSizeLessThanOrEqualTo(TimeSpans.MOST);
    }
}
