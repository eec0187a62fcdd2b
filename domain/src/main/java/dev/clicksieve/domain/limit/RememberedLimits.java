package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.keyed.KeyedState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides about one click after another, and keeps what they do to the limits in memory. It is the plain form of what
 * the engine and the store do together.
 */
public final class RememberedLimits {
    private final List<Limit> limits;
    private final Limits rule;
    private final EarlierUsage earlierUsage;
    private final BiFunction<Limit, String, List<BanSpan>> earlierBans;
    private final Map<List<Object>, Optional<KeyedState<Usage>>> usages = new HashMap<>();
    private final Map<List<Object>, KeyedState<BanSpans>> bans = new HashMap<>();

    /** Gives a page of a key's usage, or nothing if the key's window has been forgotten. */
    @FunctionalInterface
    public interface EarlierUsage {
        Optional<Usage> of(Limit limit, LimitKey key, long page);
    }

    private record State(
            @Nullable Demand demand,
            boolean isForgotten,
            long window,
            KeyedState<Usage> usage,
            KeyedState<Usage> neighbour,
            KeyedState<BanSpans> bans)
            implements LimitState {}

    private record Pages<V>(Map<Long, V> known, LongFunction<V> earlier) implements KeyedState<V> {
        Pages(LongFunction<V> earlier) {
            this(new HashMap<>(), earlier);
        }

        @Override
        public V get(long page) {
            return known.computeIfAbsent(page, earlier::apply);
        }

        @Override
        public void put(long page, V value) {
            known.put(page, value);
        }
    }

    /** Starts with no usage and no ban. */
    public RememberedLimits(List<Limit> limits) {
        this(limits, (limit, key, page) -> Optional.of(limit.kind().noUsage()), (limit, value) -> List.of());
    }

    /** Goes on from an earlier state, which is asked once about each page and each value that a click needs. */
    public RememberedLimits(
            List<Limit> limits, EarlierUsage earlierUsage, BiFunction<Limit, String, List<BanSpan>> earlierBans) {
        this.limits = limits;
        this.rule = new Limits(limits);
        this.earlierUsage = earlierUsage;
        this.earlierBans = earlierBans;
    }

    /** The state of each limit that the click meets. Deciding about the click changes them. */
    public List<LimitState> statesOf(LimitedClick click) {
        return IntStream.range(0, limits.size())
                .mapToObj(i -> stateOf(i, click))
                .toList();
    }

    public Decision decide(LimitedClick click) {
        LimitState[] states = statesOf(click).toArray(LimitState[]::new);
        boolean isTooLate = IntStream.range(0, states.length)
                .anyMatch(i -> states[i].isForgotten() && !limits.get(i).observes());
        return rule.decide(states, click.time().toEpochMilli(), isTooLate);
    }

    private LimitState stateOf(int index, LimitedClick click) {
        Limit limit = limits.get(index);
        LimitKey key = click.keys().get(index);
        KeyedState<Usage> none = new Pages<>(page -> limit.kind().noUsage());
        OptionalLong other = limit.neighbourOf(key.window(), click.time());
        Optional<KeyedState<Usage>> own = key.isComplete() ? usageOf(index, key) : Optional.of(none);
        Optional<KeyedState<Usage>> neighbour = key.isComplete() && other.isPresent()
                ? usageOf(index, new LimitKey(other.getAsLong(), key.values()))
                : Optional.of(none);
        return new State(
                key.isComplete() ? click.demands().get(index) : null,
                own.isEmpty() || neighbour.isEmpty(),
                key.window(),
                own.orElse(none),
                neighbour.orElse(none),
                limit.banValueOf(key).map(value -> bansOn(index, value)).orElse(new Pages<>(page -> BanSpans.NONE)));
    }

    private Optional<KeyedState<Usage>> usageOf(int index, LimitKey key) {
        Limit limit = limits.get(index);
        return usages.computeIfAbsent(
                List.of(index, key),
                unused -> earlierUsage
                        .of(limit, key, KeyedState.FIRST)
                        .map(first -> new Pages<>(
                                new HashMap<>(Map.of(KeyedState.FIRST, first)),
                                page -> earlierUsage.of(limit, key, page).orElseGet(limit.kind()::noUsage))));
    }

    private KeyedState<BanSpans> bansOn(int index, String value) {
        return bans.computeIfAbsent(
                List.of(index, value),
                unused -> new Pages<>(page -> BanSpans.of(earlierBans.apply(limits.get(index), value))));
    }
}
