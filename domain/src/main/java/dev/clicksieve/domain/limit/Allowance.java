package dev.clicksieve.domain.limit;

import static dev.clicksieve.domain.keyed.KeyedState.FIRST;

import java.math.BigDecimal;

/** The rule of one kind of limit: what a click's key may still use, and how a click changes that. */
sealed interface Allowance {
    /** Whether a click fits beside those that have passed. */
    boolean admits(Demand demand, long millis, LimitState state);

    /** Notes what {@link #admits} has said. */
    default void noteFate(Demand demand, long millis, boolean isBlocked, LimitState state) {}

    void charge(Demand demand, long millis, LimitState state);

    /** Notes that a click has not fitted. Returns false if an earlier one has already started the ban or the event. */
    boolean exceed(Demand demand, LimitState state);

    /** Notes, after a charge, that a key has used this share of its maximum. Returns false if it has not, or if that is known. */
    default boolean reach(BigDecimal share, Demand demand, LimitState state) {
        return false;
    }

    static Allowance of(Limit limit) {
        if (limit.distinctField().isPresent()) {
            return new OfValues(new InAWindow());
        }
        return limit.slides()
                ? new InAnySpan(
                        limit.per().toMillis(), limit.slidingWindows().length().toMillis())
                : limit.keepsSpend() ? new OfMoney() : new InAWindow();
    }

    record InAWindow() implements Allowance {
        @Override
        public boolean admits(Demand demand, long millis, LimitState state) {
            return demand.fitsBeside(BigDecimal.valueOf(clicksOf(state).passed()));
        }

        @Override
        public void charge(Demand demand, long millis, LimitState state) {
            state.usage().put(FIRST, new Usage.Clicks(clicksOf(state).passed() + 1, false));
        }

        @Override
        public boolean exceed(Demand demand, LimitState state) {
            Usage.Clicks clicks = clicksOf(state);
            if (!clicks.isExceeded()) {
                state.usage().put(FIRST, new Usage.Clicks(clicks.passed(), true));
            }
            return !clicks.isExceeded();
        }

        private static Usage.Clicks clicksOf(LimitState state) {
            return (Usage.Clicks) state.usage().get(FIRST);
        }
    }

    /** The first page counts a key's values as if they were clicks. Each of them has a page of its own, which says that it has passed. */
    record OfValues(InAWindow values) implements Allowance {
        private static final Usage PASSED = new Usage.Clicks(1, false);

        @Override
        public boolean admits(Demand demand, long millis, LimitState state) {
            return !isNew(demand, state) || values.admits(demand, millis, state);
        }

        @Override
        public void charge(Demand demand, long millis, LimitState state) {
            if (isNew(demand, state)) {
                state.usage().put(demand.value(), PASSED);
                values.charge(demand, millis, state);
            }
        }

        @Override
        public boolean exceed(Demand demand, LimitState state) {
            return values.exceed(demand, state);
        }

        private static boolean isNew(Demand demand, LimitState state) {
            return demand.value() != Demand.NO_VALUE
                    && !state.usage().get(demand.value()).equals(PASSED);
        }
    }

    record InAnySpan(long spanMillis, long windowMillis) implements Allowance {
        @Override
        public boolean admits(Demand demand, long millis, LimitState state) {
            return new PassedClicks(millis, state).haveRoomFor(demand, millis, spanMillis);
        }

        @Override
        public void charge(Demand demand, long millis, LimitState state) {
            new Timeline(state.usage()).add(millis, state.window() * 1000, windowMillis);
        }

        /** Every blocked click that no ban covers starts a ban. */
        @Override
        public boolean exceed(Demand demand, LimitState state) {
            return true;
        }
    }

    record OfMoney() implements Allowance {
        @Override
        public boolean admits(Demand demand, long millis, LimitState state) {
            return switch (state.journal().precedent(demand.isFree(), millis)) {
                case NONE -> demand.fitsBeside(spendOf(state).sum());
                case BLOCKED -> false;
                case PASSED -> true;
            };
        }

        @Override
        public void noteFate(Demand demand, long millis, boolean isBlocked, LimitState state) {
            Usage.Spend spend = spendOf(state);
            Trail trail = spend.trailOf(demand.isFree());
            if (!trail.tells(millis, isBlocked)) {
                long line = trail.mayTurnAt(millis)
                        ? BlockMark.TURN
                        : state.journal().line();
                state.journal().mark(new BlockMark(demand.isFree(), millis, line, isBlocked));
            }
            if (trail.mayTurnAt(millis)) {
                state.usage().put(FIRST, spend.with(demand.isFree(), trail.after(millis, isBlocked)));
            }
        }

        @Override
        public void charge(Demand demand, long millis, LimitState state) {
            state.usage().put(FIRST, spendOf(state).plus(demand.amount()));
            state.journal().charge(demand.amount());
        }

        @Override
        public boolean exceed(Demand demand, LimitState state) {
            return announce(demand.maxText(), state);
        }

        @Override
        public boolean reach(BigDecimal share, Demand demand, LimitState state) {
            return demand.max() != null
                    && spendOf(state).sum().compareTo(demand.max().multiply(share)) >= 0
                    && announce(Usage.Spend.WARNING + demand.maxText(), state);
        }

        private static boolean announce(String max, LimitState state) {
            boolean isFirst = !spendOf(state).exceededMaxes().contains(max);
            if (isFirst) {
                state.usage().put(FIRST, spendOf(state).exceeding(max));
            }
            return isFirst;
        }

        private static Usage.Spend spendOf(LimitState state) {
            return (Usage.Spend) state.usage().get(FIRST);
        }
    }
}
