package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes what a batch has done to the limits, and reads single keys straight from the store, without a key map. */
public record StoredLimits(Store store) implements LimitStates {
    @Override
    public Optional<Usage> usageOf(Limit limit, LimitKey key, long page) {
        DeletedWindows forgotten = new DeletedWindows(HashNames.forgottenWindows(limit), store);
        if (forgotten.has(key.window())) {
            return Optional.empty();
        }
        byte[] joined = KeyHasher.join(key.values());
        StoredSharding stored = StoredSharding.read(store);
        byte[] value = Store.ABSENT;
        if (stored.hasUsageOf(limit)) {
            KeyHasher hasher = new KeyHasher(stored.sharding(), limit);
            HashedKey hashed = hasher.ofKey(joined, 0, joined.length).ofPage(page);
            value = search(HashNames.usageLogs(limit, key.window()), hashed.shard(), Set.of(hashed))
                    .getOrDefault(hashed, Store.ABSENT);
        }
        ValueCodec<Usage> codec = ValueCodec.ofUsage(limit, key.window());
        return Optional.of(value.length == 0 ? limit.kind().noUsage() : codec.read(value));
    }

    @Override
    public Optional<PartnerPage> partnersOf(Join join, List<String> key, long window, long page) {
        if (new DeletedWindows(HashNames.forgottenWindows(join), store).has(window)) {
            return Optional.empty();
        }
        byte[] joined = KeyHasher.join(key);
        HashedKey hashed = new KeyHasher(StoredSharding.read(store).sharding())
                .ofKey(joined, 0, joined.length)
                .ofPage(page);
        byte[] value = search(HashNames.usageLogs(join, window), hashed.shard(), Set.of(hashed))
                .get(hashed);
        return Optional.of(
                value == null
                        ? PartnerPage.EMPTY
                        : PartnerCodec.of(join, window).read(value));
    }

    @Override
    public List<BanSpan> bansOn(Limit limit, String value) {
        return StoredBans.spansOf(StoredBans.on(limit, List.of(value), store).get(0));
    }

    @Override
    public Optional<List<BudgetUse>> usesOf(Limit budget, long window) {
        return StoredBudgets.read(budget, window, store);
    }

    @Override
    public List<BudgetUse> fullestOf(Limit budget, long window) {
        return StoredBudgets.fullest(budget, window, store);
    }

    @Override
    public TimeSpans forgottenIn(Limit limit, TimeSpan range) {
        return new DeletedWindows(HashNames.forgottenWindows(limit), store).startsIn(range);
    }

    public static Set<Long> windowsOf(KeyedRule rule, Store store) {
        return Reads.windows(store, HashNames.windows(rule));
    }

    public static void write(Pipeline pipeline, LimitChanges changes, PendingCommit commit, Instant now) {
        LogAppend.writeAll(changes.appends().stream().map(LogAppend.class::cast).toList(), commit);
        for (KeyedRule rule : pipeline.keyedRules()) {
            for (long start : changes.windows().getOrDefault(rule.name(), List.of())) {
                commit.changes().put(HashNames.windows(rule), Values.of(start), Values.of(now.toEpochMilli()));
            }
        }
        for (Limit limit : pipeline.limits()) {
            StoredBudgets.write(limit, changes.budgets(), commit);
            StoredBlocks.write(limit, changes.marks(), commit);
            StoredDayUses.add(limit, changes.dayUses(), commit);
            StoredBans.add(limit, changes.bans(), commit, now);
        }
    }

    /** Reads one shard's log through, for the values of some of its keys. It starts again if a running job has compacted the log meanwhile. */
    Map<HashedKey, byte[]> search(String hash, int shard, Set<HashedKey> keys) {
        ChangeLog.Name name = new ChangeLog.Name(hash, shard);
        for (ChangeLog failed = null, log; ; failed = log) {
            log = requireNonNull(ChangeLog.readAll(List.of(name), store).get(name));
            if (failed != null && failed.base() == log.base() && failed.next() <= log.next()) {
                throw ChangeLog.damageTo(name);
            }
            Map<HashedKey, byte[]> found = new HashMap<>();
            if (log.replay(log.first(), log.base(), store, segment -> {
                for (Segment.Entries entry = new Segment.Entries(segment); entry.next(); ) {
                    HashedKey key = new HashedKey(shard, entry.high, entry.low);
                    if (keys.contains(key)) {
                        found.put(key, Arrays.copyOfRange(segment, entry.from, entry.to));
                    }
                }
            })) {
                return found;
            }
        }
    }
}
