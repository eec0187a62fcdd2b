package dev.clicksieve.application.cycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitedClick;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LimitDecisionsTest {
    private static LimitDecisions decisions(Function<LimitedClick, Decision> decide, long... offsets) {
        return new LimitDecisions(
                Arrays.stream(offsets)
                        .mapToObj(offset -> new LimitedClick(offset, Instant.EPOCH, List.of(), List.of()))
                        .toList(),
                decide);
    }

    @Test
    void everyDecisionAboutEveryLimitComesBackFromItsByte() {
        for (Decision.Kind kind : Decision.Kind.values()) {
            Function<LimitedClick, Decision> decide = click -> new Decision(kind, (int) click.offset(), click.offset());
            LimitDecisions.Cursor cursor = decisions(decide, 0, Limit.MOST - 1).new Cursor();

            assertThat(List.of(cursor.apply(0), cursor.apply(Limit.MOST - 1)))
                    .containsExactly(new Decision(kind, 0), new Decision(kind, Limit.MOST - 1, Limit.MOST - 1));
            cursor.requireSameClicks();
        }
    }

    @Test
    void linesThatChangeBetweenTheTwoReadingsFailTheBatch() {
        for (List<Long> second : List.of(List.of(0L), List.of(0L, 7L), List.of(0L, 6L, 12L))) {
            LimitDecisions.Cursor cursor = decisions(click -> Decision.PASSED, 0, 6).new Cursor();
            second.forEach(cursor::apply);

            assertThatThrownBy(cursor::requireSameClicks).hasMessageContaining("changed between");
        }
    }
}
