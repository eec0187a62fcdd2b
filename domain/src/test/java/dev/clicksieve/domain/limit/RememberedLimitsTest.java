package dev.clicksieve.domain.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RememberedLimitsTest {
    private static final Limit TWICE =
            Limit.of("twice", 2, Duration.ofDays(1), "user").banning("user", Duration.ofHours(1));

    private static List<Decision.Kind> threeClicksAfter(Optional<Usage> usage, List<BanSpan> bans) {
        RememberedLimits limits =
                new RememberedLimits(List.of(TWICE), (limit, key, page) -> usage, (limit, value) -> bans);
        LimitedClick click = new LimitedClick(
                0,
                Instant.EPOCH,
                List.of(new LimitKey(0, List.of("ann"))),
                List.of(new Demand(BigDecimal.ONE, BigDecimal.valueOf(2), Demand.NO_VALUE)));
        return Stream.generate(() -> limits.decide(click).kind()).limit(3).toList();
    }

    @Test
    void clicksGoOnFromTheEarlierUsage() {
        assertThat(threeClicksAfter(Optional.of(new Usage.Clicks(1, false)), List.of()))
                .containsExactly(Decision.Kind.PASSED, Decision.Kind.OVER_LIMIT, Decision.Kind.BANNED);
    }

    @Test
    void aForgottenWindowStaysForgottenButAnEarlierBanStillHolds() {
        assertThat(threeClicksAfter(Optional.empty(), List.of())).containsOnly(Decision.Kind.TOO_LATE);
        assertThat(threeClicksAfter(Optional.empty(), List.of(new BanSpan(Instant.EPOCH, Instant.ofEpochSecond(1)))))
                .containsOnly(Decision.Kind.BANNED);
    }
}
