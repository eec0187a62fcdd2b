package dev.clicksieve.application.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.port.FakeSource;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.TestClock;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogRangeTest {
    private static final TimeSpan NOON = new TimeSpan(43_200, 43_260);
    private static final SliceReport CLICKS = new SliceReport(5, List.of(), List.of(new ClickTimes(12, 15, NOON)));
    private static final SliceReport REJECTS =
            new SliceReport(1, List.of(new Reject(new Place("b", 0), 1, "bad-time", "", "")), List.of());
    private static final long RULES = 7;
    private static final List<Slice> SLICES = List.of(FakeSource.slice("a", 10, 15), FakeSource.slice("b", 0, 1));

    @Test
    void eachSliceRecordsItsStartAndTheTimesOfItsClicks() {
        assertThat(LogRange.of(SLICES, List.of(CLICKS, REJECTS), RULES, TestClock.START))
                .containsExactly(
                        new LogRange(
                                "a",
                                10,
                                TimeSpan.NONE,
                                false,
                                new Extent(SLICES.get(0).end(), RULES, 0)),
                        new LogRange("a", 12, NOON, true, new Extent(16, RULES, 0)),
                        new LogRange(
                                "b",
                                0,
                                TimeSpan.NONE,
                                false,
                                new Extent(SLICES.get(1).end(), RULES, 0)));
    }

    @Test
    void rejectedLinesAreGuessedToBeOfNowIfTheBatchHasNoClick() {
        List<LogRange> ranges = LogRange.of(SLICES, List.of(REJECTS), RULES, TestClock.START);

        assertThat(ranges).contains(new LogRange("a", 10, TimeSpan.ofSecond(TestClock.START.getEpochSecond()), false));
        assertThat(LogRange.clickTimesOf(ranges)).isEqualTo(TimeSpans.NONE);
    }

    @Test
    void theLinesOfASinkHaveNoPlace() {
        assertThat(LogRange.of(List.of(), List.of(CLICKS), RULES, TestClock.START))
                .map(LogRange::log)
                .containsOnly(LogRange.UNPLACED);
    }

    @Test
    void onlyAGapHasMarks() {
        Map<String, String> marks = Map.of("a \"b\"", "7");

        assertThat(LogRange.of(new Committer.Gap(true, marks), NOON).marksOfGap())
                .contains(marks);
        assertThat(new LogRange("a", 0, NOON, true).marksOfGap()).isEmpty();
    }
}
