package dev.clicksieve.storage.upgrade;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.state.LogSetup;
import dev.clicksieve.storage.state.StoredLimits;
import dev.clicksieve.storage.state.StoredSharding;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The limits' state, with that of format 1, which a limit keeps until a run has that limit. Each window is then a hash
 * whose fields are joined keys. A value is the number of clicks that have passed, with a minus once the key has
 * exceeded the limit.
 */
public record OldUsage(Store store) implements LimitStates {
    /** Moves the usage of these limits into change logs. The old hashes are dropped only in a limit's last commit. */
    public static void migrate(List<Limit> limits, LogSetup setup) {
        CommitChain chain = setup.chain();
        StoredSharding stored = StoredSharding.read(chain.reads());
        for (Limit limit : limits) {
            Set<Long> windows = stored.hasUsageOf(limit) ? Set.of() : StoredLimits.windowsOf(limit, chain.reads());
            if (!windows.isEmpty()) {
                setup.startUsage(
                        limit,
                        clicks -> windows.forEach(window -> scan(limit, window, chain.reads(), clicks)),
                        last -> windows.forEach(window -> last.drop(hashOf(limit, window))));
            }
        }
    }

    @Override
    public Optional<Usage> usageOf(Limit limit, LimitKey key, long page) {
        // The logs are read last, because a migration may drop the old hashes in between.
        byte[] old = Reads.value(store, hashOf(limit, key.window()), KeyHasher.join(key.values()));
        return new StoredLimits(store).usageOf(limit, key, page).map(usage -> old.length == 0 ? usage : clicksIn(old));
    }

    @Override
    public Optional<PartnerPage> partnersOf(Join join, List<String> key, long window, long page) {
        return new StoredLimits(store).partnersOf(join, key, window, page);
    }

    @Override
    public List<BanSpan> bansOn(Limit limit, String value) {
        return new StoredLimits(new OldBans(List.of(limit), store)).bansOn(limit, value);
    }

    @Override
    public Optional<List<BudgetUse>> usesOf(Limit budget, long window) {
        return new StoredLimits(store).usesOf(budget, window);
    }

    @Override
    public List<BudgetUse> fullestOf(Limit budget, long window) {
        return new StoredLimits(store).fullestOf(budget, window);
    }

    @Override
    public TimeSpans forgottenIn(Limit limit, TimeSpan range) {
        return new StoredLimits(store).forgottenIn(limit, range);
    }

    private static void scan(Limit limit, long window, Store store, LogSetup.Clicks clicks) {
        store.scan(hashOf(limit, window), (key, value) -> clicks.put(window, key, clicksIn(value)));
    }

    private static Usage.Clicks clicksIn(byte[] value) {
        return new Usage.Clicks(Math.abs(Values.number(value)), value[0] == '-');
    }

    private static String hashOf(Limit limit, long window) {
        return "limit:" + limit.name() + ":" + window;
    }
}
