package dev.clicksieve.domain.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.keyed.KeyedState;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlockRecordTest {
    private record Click(long millis, int cost, int max) {}

    /** One key of a budget, with all that is written down of it. */
    private static final class Key implements LimitState, SpendJournal {
        final List<BlockMark> marks = new ArrayList<>();
        private final KeyedState<Usage> usage = new GivenState.Pages<>(new HashMap<>(), Usage.Spend.NONE);
        private final Limits budget =
                new Limits(List.of(Limit.budget("budget", "cost", BigDecimal.ONE, Duration.ofDays(1), "ad")));
        private Demand demand;
        private long line;

        boolean blocks(Click click) {
            line++;
            demand = new Demand(BigDecimal.valueOf(click.cost), BigDecimal.valueOf(click.max), Demand.NO_VALUE);
            return !budget.decide(new LimitState[] {this}, click.millis, false).equals(Decision.PASSED);
        }

        @Override
        public Demand demand() {
            return demand;
        }

        @Override
        public boolean isForgotten() {
            return false;
        }

        @Override
        public long window() {
            return 0;
        }

        @Override
        public KeyedState<Usage> usage() {
            return usage;
        }

        @Override
        public KeyedState<Usage> neighbour() {
            throw new UnsupportedOperationException();
        }

        @Override
        public KeyedState<BanSpans> bans() {
            throw new UnsupportedOperationException();
        }

        @Override
        public SpendJournal journal() {
            return this;
        }

        @Override
        public Precedent precedent(boolean isFree, long millis) {
            return Precedent.NONE;
        }

        @Override
        public long line() {
            return line;
        }

        @Override
        public void mark(BlockMark mark) {
            marks.add(mark);
        }

        @Override
        public void charge(BigDecimal amount) {}
    }

    @Property(tries = 300, seed = "28")
    void theMarksGiveEveryClickItsFateHoweverLateItCameAndHoweverTheMaxMoved(@ForAll long seed) {
        Random random = new Random(seed);
        List<Click> clicks = IntStream.range(0, 100)
                .mapToObj(i -> new Click(
                        i / 3 - (random.nextInt(5) == 0 ? random.nextInt(20) : 0),
                        random.nextInt(4),
                        i < 40 ? 30 : i < 70 ? 60 : 50))
                .toList();
        Key key = new Key();
        List<Boolean> fates = clicks.stream().map(key::blocks).toList();
        BlockRecord record = new BlockRecord();
        key.marks.forEach(record::add);

        assertThat(IntStream.range(0, clicks.size())
                        .mapToObj(i -> record.wasBlocked(clicks.get(i).cost == 0, clicks.get(i).millis, i + 1)))
                .containsExactlyElementsOf(fates)
                .contains(true, false);
    }

    @Test
    void aSpentBudgetTakesOneMarkHoweverManyClicksFollow() {
        Key key = new Key();
        IntStream.range(0, 1000).forEach(i -> key.blocks(new Click(i, i % 2, 10)));

        assertThat(key.marks).containsExactly(new BlockMark(false, 21, BlockMark.TURN, true));
    }
}
