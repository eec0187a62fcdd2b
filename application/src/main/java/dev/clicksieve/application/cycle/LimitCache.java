package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.state.LimitChanges;
import dev.clicksieve.application.state.LimitStates;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.Usage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The state of one limit, as far as one batch touches it. Clicks are numbered in the order in which they are added. */
final class LimitCache {
    /** A key of a sliding limit may hold many times, so this bounds what is read before its size is known. */
    private static final int SLIDING_KEYS_PER_READ = 2000;

    private static final long BYTES_PER_TIME = 14;

    final Limit limit;

    private final Map<LimitKey, KeyState> byKey = new LinkedHashMap<>();
    private final List<KeyState> byClick = new ArrayList<>();

    /** It stays empty unless the limit slides. */
    private final List<Optional<KeyState>> neighbourByClick = new ArrayList<>();

    private final Map<String, Bans> bansByValue = new LinkedHashMap<>();
    private final Bans neverBanned = new Bans();
    private long bytes;
    private long tooLate;

    /** The bans on one value, which all the keys that have that value share. The stored ones come first. */
    private static final class Bans {
        List<BanSpan> all = List.of();
        int stored;
    }

    private static final class KeyState {
        final Bans bans;
        Usage stored;
        Usage usage;
        boolean isForgotten;

        /** Whether a click lies in this window, and does not merely reach into it. */
        boolean hasClick;

        KeyState(Bans bans, Usage none) {
            this.bans = bans;
            stored = none;
            usage = none;
        }
    }

    LimitCache(Limit limit) {
        this.limit = limit;
    }

    void add(LimitKey key, Instant time) {
        KeyState own = byKey.computeIfAbsent(key, this::newState);
        own.hasClick = true;
        byClick.add(own);
        if (limit.slides()) {
            neighbourByClick.add(
                    limit.neighbourOf(key, time).map(other -> byKey.computeIfAbsent(other, this::newState)));
        }
    }

    void load(LimitStates store, Runnable afterEachPage) {
        List<Map.Entry<LimitKey, KeyState>> keys = byKey.entrySet().stream()
                .filter(key -> key.getKey().isComplete())
                .toList();
        int pageSize = limit.slides() ? SLIDING_KEYS_PER_READ : keys.size();
        for (int from = 0; from < keys.size(); from += pageSize) {
            loadUsages(keys.subList(from, Math.min(keys.size(), from + pageSize)), store);
            afterEachPage.run();
        }
        Iterator<List<BanSpan>> stored =
                store.bansOn(limit, List.copyOf(bansByValue.keySet())).iterator();
        for (Bans bans : bansByValue.values()) {
            bans.all = stored.next();
            bans.stored = bans.all.size();
        }
    }

    LimitState stateOf(int click) {
        KeyState own = byClick.get(click);
        KeyState neighbour = limit.slides() ? neighbourByClick.get(click).orElse(null) : null;
        return neighbour == null
                ? new LimitState(own.usage, Usage.Times.NONE, own.isForgotten, own.bans.all)
                : new LimitState(
                        own.usage,
                        (Usage.Times) neighbour.usage,
                        own.isForgotten || neighbour.isForgotten,
                        own.bans.all);
    }

    void update(int click, LimitState state) {
        byClick.get(click).usage = state.usage();
        byClick.get(click).bans.all = state.bans();
    }

    void noteTooLate() {
        tooLate++;
    }

    long cellsWith(long clicks) {
        return CommitSize.ofLimit(byKey.size(), bytes, clicks);
    }

    LimitChanges changes() {
        List<LimitChanges.KeyUsage> keys = byKey.entrySet().stream()
                .filter(key -> key.getKey().isComplete() && !key.getValue().isForgotten)
                .filter(key -> key.getValue().hasClick || !key.getValue().usage.equals(limit.noUsage()))
                .map(key -> new LimitChanges.KeyUsage(key.getKey(), key.getValue().stored, key.getValue().usage))
                .toList();
        Map<String, List<BanSpan>> newBans = new LinkedHashMap<>();
        bansByValue.forEach((value, bans) -> {
            if (bans.all.size() > bans.stored) {
                newBans.put(value, bans.all.subList(bans.stored, bans.all.size()));
            }
        });
        return new LimitChanges(limit, keys, newBans, tooLate);
    }

    private void loadUsages(List<Map.Entry<LimitKey, KeyState>> keys, LimitStates store) {
        Iterator<Optional<Usage>> usages = store.usageOf(
                        limit, keys.stream().map(Map.Entry::getKey).toList())
                .iterator();
        for (Map.Entry<LimitKey, KeyState> key : keys) {
            Optional<Usage> usage = usages.next();
            KeyState state = key.getValue();
            state.isForgotten = usage.isEmpty();
            state.stored = usage.orElseGet(limit::noUsage);
            state.usage = state.stored;
            bytes += state.stored instanceof Usage.Times times
                    ? BYTES_PER_TIME * times.millis().size()
                    : 0;
        }
    }

    private KeyState newState(LimitKey key) {
        bytes += CommitSize.lengthOf(key.values());
        return new KeyState(
                limit.banValueOf(key)
                        .map(value -> bansByValue.computeIfAbsent(value, unused -> new Bans()))
                        .orElse(neverBanned),
                limit.noUsage());
    }
}
