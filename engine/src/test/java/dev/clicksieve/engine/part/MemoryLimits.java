package dev.clicksieve.engine.part;

import dev.clicksieve.application.limit.KeyStates;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Usage;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The state of the limits in a map. Every limit has forgotten the window of one of the generated times. */
final class MemoryLimits implements LimitSnapshot, LimitSnapshot.Session {
    private final ZoneId zone;
    private final Map<List<?>, Object> committed = new HashMap<>();

    private record Changed(Map<List<?>, Object> values) implements Append {
        @Override
        public long bytes() {
            return values.size();
        }
    }

    MemoryLimits(ZoneId zone) {
        this.zone = zone;
    }

    static Set<Long> forgottenBy(Limit limit, ZoneId zone) {
        return limit.isForEver()
                ? Set.of()
                : Set.of(limit.windowing(zone)
                        .windows()
                        .startOf(Instant.parse("2023-10-29T01:30:00Z").getEpochSecond()));
    }

    void commit(LimitChanges changes) {
        changes.appends().forEach(append -> committed.putAll(((Changed) append).values));
    }

    @Override
    public Set<Long> forgottenWindows(KeyedRule limit) {
        return forgottenBy((Limit) limit, zone);
    }

    @Override
    public void verify() {}

    @Override
    public Session open() {
        return this;
    }

    @Override
    public Shard<Usage> usages(Limit limit, long window, int shard) {
        return shardOf(List.of(limit.name(), window, shard), Usage.class::cast);
    }

    @Override
    public Shard<BanSpans> bans(Limit limit, int shard) {
        return shardOf(List.of(limit.name(), shard), bans -> BanSpans.of(((BanSpans) bans).spans()));
    }

    @Override
    public Shard<PartnerPage> partners(Join join, long window, int shard) {
        throw new UnsupportedOperationException("joins are tested on a store");
    }

    @Override
    public void close() {}

    private <V> Shard<V> shardOf(List<?> name, Function<Object, V> copy) {
        return new Shard<>() {
            @Override
            public void load(KeyStates<V> keys, int first) {
                IntStream.range(first, keys.size())
                        .forEach(key -> Optional.ofNullable(committed.get(nameOf(keys, key)))
                                .ifPresent(value -> keys.load(key, copy.apply(value))));
            }

            @Override
            public Append changesOf(KeyStates<V> keys) {
                return new Changed(IntStream.of(keys.changed())
                        .boxed()
                        .collect(Collectors.toMap(key -> nameOf(keys, key), keys::value)));
            }

            private List<?> nameOf(KeyStates<V> keys, int key) {
                return List.of(name, keys.high(key), keys.low(key));
            }
        };
    }
}
