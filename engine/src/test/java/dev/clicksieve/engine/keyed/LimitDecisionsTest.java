package dev.clicksieve.engine.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitDecisionsTest {
    private static long digestOf(long... offsets) {
        return Arrays.stream(offsets).reduce(0, LimitDecisions::digestOf);
    }

    private static LimitDecisions about(long... offsets) {
        return new LimitDecisions(
                offsets.length, new PartPlaces.OfSlices(digestOf(offsets), offsets.length, List.of(), new int[1]));
    }

    @Test
    void everyDecisionAboutEveryLimitComesBackFromItsByte() {
        for (Decision.Kind kind : Decision.Kind.values()) {
            List<Decision> made = List.of(new Decision(kind, 0), new Decision(kind, Limit.MOST - 1), Decision.PASSED);
            LimitDecisions decisions = about(0, 5, 9);
            decisions.add(0, made.get(0));
            decisions.add(1, made.get(1));

            assertThat(Stream.of(0, 1, 2).map(decisions::at)).isEqualTo(made);
        }
    }

    @Test
    void linesThatChangeBetweenTwoReadingsFailTheBatch() {
        for (long[] second : List.of(new long[] {0}, new long[] {0, 7}, new long[] {0, 6, 12})) {
            assertThatThrownBy(() -> about(0, 6).requireRowsOf(digestOf(second)))
                    .hasMessageContaining("changed between");
        }
    }
}
