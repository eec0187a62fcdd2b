package dev.clicksieve.storage.recount;

import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.BlockRecord;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.SpendJournal.Precedent;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.hashes.Damage;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.state.StoredBlocks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says in which windows a recount leaves blocked what the budgets had blocked, and reads the runs' record of that. */
final class KeptBlocks {
    private final RecountScope scope;
    private final Store store;
    private final MeaningChanges changed;

    /** The records that the last batch has needed, by their hashes. A record only grows while a recount runs. */
    private Map<String, Loaded> loaded = Map.of();

    private final Set<String> heeded = new HashSet<>();

    private record Loaded(long size, Map<KeyedMark.Key, BlockRecord> byKey) {}

    /** @param store that of the runs */
    KeptBlocks(RecountScope scope, Store store) {
        this.scope = scope;
        this.store = store;
        this.changed = MeaningChanges.in(store, scope.pipeline());
    }

    synchronized Precedents precedentsOf(Map<String, TouchedShards> touched) {
        Map<String, Map<Long, Precedents.OfWindow>> byLimit = new HashMap<>();
        Map<String, Loaded> needed = new HashMap<>();
        for (Limit limit : budgets()) {
            Set<Long> keptBefore = Reads.windows(store, HashNames.windowsWithoutRefill(limit));
            Set<KeyedMark.Key> keptKeys = limit.isForEver() && scope.isWhole() && scope.keepsBlocks(limit, true)
                    ? StoredBlocks.keysWithoutRefill(limit, store)
                    : Set.of();
            Precedent otherwise = limit.isForEver() && !scope.isWhole() ? Precedent.PASSED : Precedent.NONE;
            Map<Long, Precedents.OfWindow> byWindow = new HashMap<>();
            for (long window : touched.getOrDefault(limit.name(), TouchedShards.union(List.of()))
                    .byWindow()
                    .keySet()) {
                boolean keepsAll = scope.keepsBlocks(limit, keptBefore.contains(window));
                if (keepsAll || !keptKeys.isEmpty()) {
                    Map<KeyedMark.Key, BlockRecord> byKey = new HashMap<>(
                            needed.computeIfAbsent(HashNames.blocks(limit, window), hash -> load(limit, window)).byKey);
                    byKey.keySet().removeIf(key -> !keepsAll && !keptKeys.contains(key));
                    byWindow.put(window, new Precedents.OfWindow(byKey, otherwise));
                    if (!byKey.isEmpty()) {
                        heeded.add(limit.name());
                    }
                }
            }
            byLimit.put(limit.name(), byWindow);
        }
        loaded = needed;
        return new Precedents(byLimit);
    }

    /** The names of the limits that have had blocks to keep so far. */
    synchronized Set<String> heeded() {
        return Set.copyOf(heeded);
    }

    /** Records for later recounts where this one has kept the blocks, or has been told not to. */
    void write(boolean replacesLimits, PendingCommit commit) {
        for (Limit limit : budgets()) {
            if (scope.refill() == Refill.ALWAYS && scope.isWhole()) {
                commit.changes().drop(HashNames.keysWithoutRefill(limit));
            }
            String hash = HashNames.windowsWithoutRefill(limit);
            for (long window : StoredBlocks.windowsOf(limit, commit.store())) {
                if (scope.refill() == Refill.NEVER && limit.isBudget() && scope.touches(limit, window)) {
                    commit.changes().put(hash, Values.of(window), Values.of(1));
                } else if (scope.refill() == Refill.ALWAYS && replacesLimits && scope.replaces(limit, window)) {
                    commit.changes().remove(hash, Values.of(window));
                }
            }
        }
    }

    /** The record of a budget with a new meaning is about other keys. */
    private List<Limit> budgets() {
        return scope.pipeline().limits().stream()
                .filter(limit -> limit.keepsSpend() && !changed.affect(limit))
                .toList();
    }

    private Loaded load(Limit limit, long window) {
        String hash = HashNames.blocks(limit, window);
        long size = Reads.size(store, hash);
        Loaded known = loaded.get(hash);
        if (known != null && known.size == size) {
            return known;
        }
        Inventory.check(scope.pipeline(), store, List.of(hash)).ifPresent(Damage::refuse);
        return new Loaded(size, StoredBlocks.read(limit, window, store));
    }
}
