package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.keyed.KeyedState;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one limit knows of a click in the window of the epoch, as a test has set it. */
record GivenState(Demand demand, boolean isForgotten, Pages<Usage> usage, Pages<BanSpans> bans) implements LimitState {
    record Pages<V>(Map<Long, V> values, V absent) implements KeyedState<V> {
        @Override
        public V get(long page) {
            return values.getOrDefault(page, absent);
        }

        @Override
        public void put(long page, V value) {
            values.put(page, value);
        }
    }

    static GivenState of(long max, Usage usage, boolean isForgotten, List<BanSpan> bans) {
        return new GivenState(
                new Demand(BigDecimal.ONE, BigDecimal.valueOf(max), Demand.NO_VALUE),
                isForgotten,
                new Pages<>(new HashMap<>(), usage),
                new Pages<>(new HashMap<>(), BanSpans.of(bans)));
    }

    GivenState copy() {
        return of(
                demand.max().longValue(),
                usage.get(KeyedState.FIRST),
                isForgotten,
                bans.get(KeyedState.FIRST).spans());
    }

    /** The usage, and the list of the bans. */
    List<Object> content() {
        return List.of(usage.get(KeyedState.FIRST), bans.get(KeyedState.FIRST).spans());
    }

    @Override
    public long window() {
        return 0;
    }

    @Override
    public KeyedState<Usage> neighbour() {
        return new Pages<>(Map.of(), Usage.Times.NONE);
    }
}
