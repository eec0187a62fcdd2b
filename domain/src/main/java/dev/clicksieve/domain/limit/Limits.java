package dev.clicksieve.domain.limit;

import io.vavr.Tuple;
import io.vavr.Tuple2;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rule of all limits together. Applied to clicks in log order, it gives the same result however the log is cut. */
public final class Limits {
    private Limits() {}

    /**
     * Decides about one click, and returns the states that it leaves. A click that is banned or too late uses no
     * allowance. Any other click meets the limits in order, and uses an allowance of each limit that it passes.
     *
     * @param states one for each limit, with {@link Usage#NONE} if the click's key lacks a value
     */
    public static Tuple2<List<LimitState>, Decision> decide(
            List<Limit> limits, List<LimitState> states, LimitedClick click) {
        Optional<Decision> refusal = banned(states, click.time()).or(() -> tooLate(limits, states));
        if (refusal.isPresent()) {
            return Tuple.of(states, refusal.get());
        }
        List<LimitState> after = new ArrayList<>(states);
        for (int i = 0; i < limits.size(); i++) {
            LimitState state = states.get(i);
            if (!hasAllowance(limits.get(i), state)) {
                after.set(i, exceeded(limits.get(i), state, click.time()));
                return Tuple.of(after, new Decision(Decision.Kind.OVER_LIMIT, i));
            } else if (click.keys().get(i).isComplete()) {
                after.set(i, new LimitState(new Usage(state.usage().passed() + 1, false, false), state.bans()));
            }
        }
        return Tuple.of(after, Decision.PASSED);
    }

    private static Optional<Decision> banned(List<LimitState> states, Instant time) {
        for (int i = 0; i < states.size(); i++) {
            for (BanSpan ban : states.get(i).bans()) {
                if (ban.covers(time)) {
                    return Optional.of(new Decision(Decision.Kind.BANNED, i));
                }
            }
        }
        return Optional.empty();
    }

    /** A click is too late only for a limit that it would reach, which it does not if an earlier limit blocks it. */
    private static Optional<Decision> tooLate(List<Limit> limits, List<LimitState> states) {
        for (int i = 0; i < limits.size() && hasAllowance(limits.get(i), states.get(i)); i++) {
            if (states.get(i).usage().isForgotten()) {
                return Optional.of(new Decision(Decision.Kind.TOO_LATE, i));
            }
        }
        return Optional.empty();
    }

    private static boolean hasAllowance(Limit limit, LimitState state) {
        return state.usage().passed() < limit.max();
    }

    private static LimitState exceeded(Limit limit, LimitState state, Instant time) {
        if (state.usage().isExceeded()) {
            return state;
        }
        Stream<BanSpan> ban = limit.bans() ? Stream.of(new BanSpan(time, time.plus(limit.banFor()))) : Stream.empty();
        return new LimitState(
                new Usage(state.usage().passed(), true, false),
                Stream.concat(state.bans().stream(), ban).toList());
    }
}
