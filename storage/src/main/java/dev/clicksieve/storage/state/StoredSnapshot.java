package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.storage.hashes.ConsistentReads;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The headers of the change logs that one batch needs. Only a JVM whose key maps lack the segments reads them. */
public final class StoredSnapshot implements LimitSnapshot {
    private final long seed;
    private final Head head;
    private final Store.Provider provider;
    private final Map<String, Set<Long>> forgotten = new HashMap<>();
    private final Map<ChangeLog.Name, ChangeLog> logs;

    /** The driver's own store, which is null on an executor. */
    private final transient @Nullable Store ofTheDriver;

    public StoredSnapshot(Job job, Sharding sharding, Map<String, TouchedShards> touched, Head head, Store store) {
        this.seed = sharding.seed();
        this.head = head;
        this.provider = job.store();
        this.ofTheDriver = store;
        Store reads = new ConsistentReads(store, head);
        Set<ChangeLog.Name> names = new HashSet<>();
        for (KeyedRule rule : job.pipeline().keyedRules()) {
            Optional.ofNullable(touched.get(rule.name())).ifPresent(shards -> {
                Map<Long, Long> byWindow =
                        rule instanceof Limit limit ? withNeighbours(limit, shards.byWindow()) : shards.byWindow();
                forgotten.put(
                        rule.name(),
                        new DeletedWindows(HashNames.forgottenWindows(rule), reads).among(byWindow.keySet()));
                byWindow.forEach((window, ofWindow) -> addNames(HashNames.usageLogs(rule, window), ofWindow, names));
                if (rule instanceof Limit limit) {
                    addNames(HashNames.banLogs(limit), shards.ofBans(), names);
                }
            });
        }
        logs = ChangeLog.readAll(names, reads);
    }

    @Override
    public Set<Long> forgottenWindows(KeyedRule rule) {
        return requireNonNull(forgotten.get(rule.name()));
    }

    @Override
    public void verify() {
        try (Store store = openStore()) {
            var unused = store.has(HashNames.HEAD);
        }
    }

    @Override
    public Session open() {
        Store store = openStore();
        return new Session() {
            @Override
            public Shard<Usage> usages(Limit limit, long window, int shard) {
                return shardOf(HashNames.usageLogs(limit, window), shard, ValueCodec.ofUsage(limit, window));
            }

            @Override
            public Shard<BanSpans> bans(Limit limit, int shard) {
                return shardOf(HashNames.banLogs(limit), shard, ValueCodec.BANS);
            }

            @Override
            public Shard<PartnerPage> partners(Join join, long window, int shard) {
                return shardOf(HashNames.usageLogs(join, window), shard, PartnerCodec.of(join, window));
            }

            @Override
            public void close() {
                store.close();
            }

            private <V> Shard<V> shardOf(String hash, int shard, ValueCodec<V> codec) {
                ChangeLog log = requireNonNull(logs.get(new ChangeLog.Name(hash, shard)));
                return new LoggedShard<>(seed, log, codec, KeyMapCache.OF_THIS_JVM, store);
            }
        };
    }

    private Store openStore() {
        return ofTheDriver != null
                ? new ConsistentReads(ofTheDriver, head)
                : new ConsistentReads(provider.open(), head, true);
    }

    /** A click of a sliding limit may look into the window on either side of its own. */
    private static Map<Long, Long> withNeighbours(Limit limit, Map<Long, Long> shardsByWindow) {
        Map<Long, Long> all = new HashMap<>(shardsByWindow);
        if (limit.slides()) {
            Windows windows = limit.slidingWindows();
            shardsByWindow.forEach((window, shards) -> List.of(windows.startOf(window - 1), windows.after(window))
                    .forEach(neighbour -> all.merge(neighbour, shards, (some, others) -> some | others)));
        }
        return all;
    }

    private static void addNames(String hash, long shards, Set<ChangeLog.Name> names) {
        BitSet.valueOf(new long[] {shards}).stream().forEach(shard -> names.add(new ChangeLog.Name(hash, shard)));
    }
}
