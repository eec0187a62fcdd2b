package dev.clicksieve.domain.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LimitGroupTest {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Limit PLAIN = Limit.of("plain", 1, DAY, "user", "ad");
    private static final Limit BANNING = PLAIN.banning("user", DAY);
    private static final Limit BUDGET = Limit.budget("budget", "price", BigDecimal.ONE, DAY, "ad");

    @Test
    void limitsUpToTheLastBanStayTogetherAndSoDoBudgets() {
        assertThat(LimitGroup.of(List.of(BUDGET, PLAIN, BANNING, PLAIN, BUDGET, PLAIN)))
                .map(LimitGroup::indexes)
                .containsExactly(List.of(1, 2), List.of(3), List.of(5), List.of(0, 4));
        assertThat(LimitGroup.of(List.of(PLAIN, PLAIN))).hasSize(2).allMatch(LimitGroup::hasIndependentKeys);
    }

    @Test
    void aGroupIsSeparableOnlyByAFieldOfAllItsKeysAndBans() {
        LimitGroup group = LimitGroup.of(List.of(PLAIN, BANNING)).get(0);

        assertThat(Stream.of("user", "ad", "site").filter(group::isSeparableBy)).containsExactly("user");
        assertThat(LimitGroup.of(List.of(BANNING))).noneMatch(LimitGroup::hasIndependentKeys);
    }

    @Property(seed = "15", tries = 3000)
    void groupsInTurnDecideAsAllLimitsAtOnce(@ForAll long seed) {
        Random random = new Random(seed);
        List<Limit> limits = Stream.generate(
                        () -> List.of(PLAIN, PLAIN, BANNING, BUDGET).get(random.nextInt(4)))
                .map(limit -> random.nextInt(4) == 0 ? limit.observing() : limit)
                .limit(1 + random.nextInt(5))
                .toList();
        List<GivenState> together =
                limits.stream().map(limit -> anyState(limit, random)).toList();
        List<GivenState> inTurn = together.stream().map(GivenState::copy).toList();
        boolean isTooLate = IntStream.range(0, limits.size())
                .anyMatch(i -> together.get(i).isForgotten() && !limits.get(i).observes());

        Decision decision = Decision.PASSED;
        for (LimitGroup group : LimitGroup.of(limits)) {
            if (decision.kind() == Decision.Kind.PASSED) {
                LimitState[] states = group.indexes().stream().map(inTurn::get).toArray(LimitState[]::new);
                Decision later = group.inPipeline(new Limits(group.limits()).decide(states, 0, isTooLate));
                decision = later.kind() == Decision.Kind.TOO_LATE
                        ? later
                        : new Decision(later.kind(), later.limit(), decision.observers() | later.observers());
            }
        }

        assertThat(decision).isEqualTo(new Limits(limits).decide(together.toArray(LimitState[]::new), 0, isTooLate));
        assertThat(inTurn)
                .map(GivenState::content)
                .isEqualTo(together.stream().map(GivenState::content).toList());
    }

    private static GivenState anyState(Limit limit, Random random) {
        Usage used = limit.isBudget() ? Usage.Spend.NONE.plus(BigDecimal.ONE) : new Usage.Clicks(1, false);
        return GivenState.of(
                1,
                random.nextInt(4) == 0 ? used : limit.kind().noUsage(),
                random.nextInt(8) == 0,
                limit.bans() && random.nextInt(6) == 0 ? List.of(limit.ban().from(Instant.EPOCH)) : List.of());
    }
}
