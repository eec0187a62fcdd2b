package dev.clicksieve.storage.state;

import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.RememberedLimits;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides about one line after another by the plain functions, and can forget as a store does. */
final class PlainLimits {
    final Map<String, Long> observed = new HashMap<>();

    private final Map<List<?>, KeyedState<BanSpans>> bans = new HashMap<>();
    private final Map<List<?>, List<BanSpan>> keptBans = new HashMap<>();
    private final Set<List<?>> seen = new HashSet<>();
    private final Set<List<?>> forgotten = new HashSet<>();
    private final List<Limit> limits;
    private final Sieve sieve;
    private final Instant start;
    private RememberedLimits remembered;

    PlainLimits(Pipeline pipeline, Instant start) {
        this.start = start;
        limits = pipeline.limits();
        sieve = new Sieve(new Rules(pipeline, Map.of(), start), pipeline.headlessLayout());
        remembered = new RememberedLimits(limits);
    }

    /** A ban goes with the last of the windows that it covers. */
    void forgetAllWindows() {
        forgotten.addAll(seen);
        bans.forEach((key, state) -> keptBans.put(
                key,
                state.get(KeyedState.FIRST).spans().stream()
                        .filter(ban -> !Stream.of(ban.from(), ban.until().minusMillis(1))
                                .allMatch(time -> forgotten.contains(
                                        List.of(key.get(0), Math.floorDiv(time.getEpochSecond(), 60) * 60))))
                        .toList()));
        bans.clear();
        remembered = new RememberedLimits(
                limits,
                (limit, key, page) -> Optional.of(limit.kind().noUsage())
                        .filter(unused -> !forgotten.contains(List.of(limit, key.window()))),
                (limit, value) -> keptBans.getOrDefault(List.of(limit, value), List.of()));
    }

    long banSpans() {
        Map<List<?>, List<BanSpan>> all = new HashMap<>(keptBans);
        bans.forEach((key, state) -> all.put(key, state.get(KeyedState.FIRST).spans()));
        return all.values().stream().mapToLong(List::size).sum();
    }

    Fate fateOf(String line) {
        return sieve.judge(LogLine.of(line, start), this::decide).orElseThrow().fate();
    }

    private Decision decide(LimitedClick click) {
        List<LimitState> states = remembered.statesOf(click);
        Decision decision = remembered.decide(click);
        for (int i = 0; i < limits.size(); i++) {
            Limit limit = limits.get(i);
            LimitKey key = click.keys().get(i);
            LimitState state = states.get(i);
            seen.add(key.isComplete() ? List.of(limit, key.window()) : List.of());
            limit.banValueOf(key).ifPresent(value -> bans.put(List.of(limit, value), state.bans()));
            if (decision.isObservedBy(i)) {
                observed.merge(limit.name(), 1L, Long::sum);
            }
        }
        return decision;
    }
}
