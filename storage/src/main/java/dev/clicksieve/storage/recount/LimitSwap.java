package dev.clicksieve.storage.recount;

import com.google.common.collect.Sets;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.state.StoredBans;
import dev.clicksieve.storage.state.StoredBlocks;
import dev.clicksieve.storage.state.StoredDayUses;
import dev.clicksieve.storage.state.StoredLimits;
import dev.clicksieve.storage.state.StoredSharding;
import dev.clicksieve.storage.state.TotalChanges;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The part of a {@link Swap} that replaces some windows of one limit, and the bans that their clicks have caused.
 *
 * @param isRedefined whether the limit has a new meaning, so that nothing of its stored state stays
 */
record LimitSwap(RecountScope scope, Limit limit, boolean isRedefined, HiddenHashes hidden, PendingCommit commit) {
    void write(Instant now) {
        Sharding sharding = StoredSharding.read(hidden.store()).sharding();
        Set<Long> stored = isRedefined ? Set.of() : StoredLimits.windowsOf(limit, commit.store());
        requireSameSharding(sharding, stored);
        if (isRedefined) {
            Inventory.everyName(commit.store()).stream()
                    .filter(hash -> HashNames.isOfLimit(limit.name(), hash))
                    .forEach(commit.changes()::drop);
            StoredSharding.forgetBansOf(limit, commit.changes());
        }
        replaceWindows(stored, now);
        replaceBlocks();
        if (limit.isForEver()) {
            replaceDays(now);
        }
        if (limit.bans()) {
            replaceBans();
        }
        StoredSharding.noteUsageOf(limit, sharding, commit.changes());
        StoredDefinitions.writeTo(commit.changes(), scope.pipeline(), Definitions.namesOf(limit));
    }

    /** A window that the limit has forgotten stays forgotten, unless everything is replaced. */
    private void replaceWindows(Set<Long> stored, Instant now) {
        Set<Long> recounted = StoredLimits.windowsOf(limit, hidden.store());
        if (scope.isWhole()) {
            commit.changes().drop(HashNames.forgottenWindows(limit));
        } else {
            recounted.removeAll(new DeletedWindows(HashNames.forgottenWindows(limit), commit.store()).among(recounted));
        }
        hidden.swapInWindows(
                Sets.filter(Sets.union(stored, recounted), start -> scope.replaces(limit, start)),
                start -> HashNames.usageLogs(limit, start),
                new HiddenHashes.Index(HashNames.windows(limit), recounted, now.toEpochMilli()),
                commit);
    }

    private void replaceBlocks() {
        Set<Long> stored = isRedefined ? Set.of() : StoredBlocks.windowsOf(limit, commit.store());
        Set<Long> recounted = StoredBlocks.windowsOf(limit, hidden.store());
        hidden.swapInWindows(
                Sets.filter(Sets.union(stored, recounted), start -> scope.replaces(limit, start)),
                start -> HashNames.blocks(limit, start),
                new HiddenHashes.Index(HashNames.windowsWithBlocks(limit), recounted, 1),
                commit);
    }

    private void replaceDays(Instant now) {
        TimeSpan days = scope.isWhole() ? TimeSpan.ALL : scope.daysOf(limit);
        if (!scope.isWhole()) {
            new TotalChanges(limit, days, commit.store(), hidden.store()).write(commit, now);
        }
        Set<Long> stored = isRedefined ? Set.of() : StoredDayUses.daysOf(limit, commit.store());
        Set<Long> recounted = StoredDayUses.daysOf(limit, hidden.store());
        hidden.swapInWindows(
                Sets.filter(Sets.union(stored, recounted), days::contains),
                day -> HashNames.dayUses(limit, day),
                new HiddenHashes.Index(HashNames.daysWithUses(limit), recounted, 1),
                commit);
    }

    private void replaceBans() {
        Map<String, List<Ban>> stored = isRedefined ? Map.of() : bansIn(commit.store());
        Map<String, List<Ban>> recounted = bansIn(hidden.store());
        Map<String, List<Ban>> changed = new HashMap<>();
        Set<String> values = Sets.union(stored.keySet(), recounted.keySet());
        for (String value : values) {
            List<Ban> before = stored.getOrDefault(value, List.of());
            List<Ban> after = new ArrayList<>(before);
            after.removeIf(this::isReplaced);
            recounted.getOrDefault(value, List.of()).stream()
                    .filter(this::isReplaced)
                    .forEach(after::add);
            if (!Set.copyOf(StoredBans.spansOf(before)).equals(Set.copyOf(StoredBans.spansOf(after)))) {
                changed.put(value, after);
            }
        }
        if (isRedefined) {
            // The next run makes the change logs of the bans.
            changed.forEach((value, bans) -> StoredBans.write(limit, value, bans, commit.changes()));
        } else {
            StoredBans.replace(limit, changed, commit);
        }
    }

    private boolean isReplaced(Ban ban) {
        return scope.replaces(
                limit,
                limit.windowing(scope.pipeline().zone())
                        .windows()
                        .startOf(ban.from().getEpochSecond()));
    }

    private Map<String, List<Ban>> bansIn(Store store) {
        Map<String, List<Ban>> byValue = new HashMap<>();
        StoredBans.forEach(limit, store, byValue::put);
        return byValue;
    }

    /** The two can differ only for a limit that no run had set up when the recount started. */
    private void requireSameSharding(Sharding recounted, Set<Long> storedWindows) {
        StoredSharding stored = StoredSharding.read(commit.store());
        Integer field = stored.sharding().fields().get(limit.name());
        boolean hasSameField = field == null
                ? storedWindows.isEmpty()
                : isRedefined || field.equals(recounted.fields().get(limit.name()));
        if (!hasSameField || (!stored.fields().isEmpty() && stored.sharding().seed() != recounted.seed())) {
            throw new Refusal("no run had set up limit " + limit.name()
                    + " when the recount started, so nothing was replaced; run the pipeline once, and recount again");
        }
    }
}
