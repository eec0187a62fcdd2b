package dev.clicksieve.domain.limit;

import static dev.clicksieve.domain.keyed.KeyedState.FIRST;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rule of some limits together: all those of a pipeline, or one {@link LimitGroup} of them. Applied to clicks in
 * their order, it gives the same result however they are cut into batches. One thread uses an object.
 */
public final class Limits {
    private final Rule[] banning;
    private final Rule[] onClicks;
    private final Rule[] budgets;

    /** These have a bit for each limit, and are about the last click. */
    private long observers;

    private long newlyExceeded;
    private long newlyWarned;

    /** One limit, with its index among these. */
    private record Rule(int index, Limit limit, Allowance allowance) {
        long bit() {
            return 1L << index;
        }
    }

    public Limits(List<Limit> all) {
        List<Rule> rules = IntStream.range(0, all.size())
                .mapToObj(i -> new Rule(i, all.get(i), Allowance.of(all.get(i))))
                .toList();
        banning = rules.stream().filter(rule -> rule.limit.bans()).toArray(Rule[]::new);
        onClicks = rules.stream().filter(rule -> !rule.limit.isBudget()).toArray(Rule[]::new);
        budgets = rules.stream().filter(rule -> rule.limit.isBudget()).toArray(Rule[]::new);
    }

    /**
     * Decides about one click, and changes the states. Bans come first. Then the click meets the limits on clicks in
     * order, and uses an allowance of each that it passes. Budgets come last, and are charged only if the click fits
     * them all. A click that is banned, or is too late for any limit, uses nothing. A limit that observes keeps its
     * state as if it blocked, and stops no click.
     *
     * @param states one for each of these limits
     * @param isTooLateForSome whether any limit of the pipeline that blocks has forgotten a window that the click needs
     */
    public Decision decide(LimitState[] states, long millis, boolean isTooLateForSome) {
        observers = 0;
        newlyExceeded = 0;
        newlyWarned = 0;
        for (Rule rule : banning) {
            if (states[rule.index].bans().get(FIRST).covers(millis) && blocks(rule)) {
                return Decision.of(Decision.Kind.BANNED, rule.index, observers);
            }
        }
        for (Rule rule : onClicks) {
            LimitState state = states[rule.index];
            if (isTooLateFor(rule, state)) {
                return Decision.of(Decision.Kind.TOO_LATE, rule.index, 0);
            } else if (exceeds(rule, state, millis) && blocks(rule)) {
                return Decision.of(Decision.Kind.OVER_LIMIT, rule.index, observers);
            } else if (!isTooLateForSome) {
                charge(rule, state, millis);
            }
        }
        return budgets(states, millis, isTooLateForSome);
    }

    /** Whether the last click has started a ban of this limit, or is the first over its budget. */
    public boolean isNewlyExceeded(int limit) {
        return (newlyExceeded >>> limit & 1) != 0;
    }

    /** A bit for each budget that the last click has taken to the share at which it warns. */
    public long newlyWarned() {
        return newlyWarned;
    }

    private Decision budgets(LimitState[] states, long millis, boolean isTooLateForSome) {
        for (Rule rule : budgets) {
            if (isTooLateFor(rule, states[rule.index])) {
                return Decision.of(Decision.Kind.TOO_LATE, rule.index, 0);
            }
        }
        for (Rule rule : budgets) {
            if (exceeds(rule, states[rule.index], millis) && blocks(rule)) {
                return Decision.of(Decision.Kind.OVER_LIMIT, rule.index, observers);
            }
        }
        for (int nth = 0; nth < budgets.length && !isTooLateForSome; nth++) {
            charge(budgets[nth], states[budgets[nth].index], millis);
        }
        return Decision.of(Decision.Kind.PASSED, 0, observers);
    }

    /** Notes any excess in the state. A limit that only observes notes none, so that its event still comes once it blocks. */
    private boolean exceeds(Rule rule, LimitState state, long millis) {
        Demand demand = demandOn(rule, state);
        if (demand == null) {
            return false;
        }
        boolean fits = rule.allowance.admits(demand, millis, state);
        rule.allowance.noteFate(demand, millis, !fits, state);
        if (fits) {
            return false;
        }
        Limit limit = rule.limit;
        if ((limit.bans() || !limit.observes()) && rule.allowance.exceed(demand, state)) {
            newlyExceeded |= rule.bit();
            if (limit.bans()) {
                BanSpan ban = limit.ban().from(Instant.ofEpochMilli(millis));
                state.bans().put(FIRST, state.bans().get(FIRST).adding(ban));
            }
        }
        return true;
    }

    private void charge(Rule rule, LimitState state, long millis) {
        Demand demand = demandOn(rule, state);
        if (demand != null) {
            rule.allowance.charge(demand, millis, state);
            BigDecimal share = rule.limit.warnAt();
            if (share.signum() > 0 && !rule.limit.observes() && rule.allowance.reach(share, demand, state)) {
                newlyWarned |= rule.bit();
            }
        }
    }

    /** It is null if the limit does not apply. One that observes is done with a click once it would have blocked it. */
    private @Nullable Demand demandOn(Rule rule, LimitState state) {
        return state.isForgotten() || (observers & rule.bit()) != 0 ? null : state.demand();
    }

    private static boolean isTooLateFor(Rule rule, LimitState state) {
        return state.isForgotten() && !rule.limit.observes();
    }

    /** Whether a limit that the click has failed stops it. If the limit only observes, that is noted instead. */
    private boolean blocks(Rule rule) {
        observers |= rule.limit.observes() ? rule.bit() : 0;
        return !rule.limit.observes();
    }
}
