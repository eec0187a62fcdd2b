package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.state.LimitChanges;
import dev.clicksieve.application.state.LimitStates;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.Limits;
import dev.clicksieve.domain.limit.Usage;
import io.vavr.Tuple2;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Applies {@link Limits#decide} to the clicks of one batch, on the driver. Call {@link #add} for the clicks, then
 * {@link #load}, and then {@link #decide} for the same clicks. Both get the clicks in log order.
 */
public final class LimitEvaluator {
    private final List<Limit> limits;
    private final List<Cache> caches;
    private long clicks;
    private int decided;

    public LimitEvaluator(List<Limit> limits) {
        this.limits = limits;
        this.caches = limits.stream().map(Cache::new).toList();
    }

    /** Notes the keys of some clicks. */
    public void add(List<LimitedClick> more) {
        clicks += more.size();
        for (LimitedClick click : more) {
            for (int i = 0; i < caches.size(); i++) {
                caches.get(i).add(click.keys().get(i));
            }
        }
    }

    /** Reads the state of all keys that were noted. */
    public void load(LimitStates store) {
        caches.forEach(cache -> cache.load(store));
    }

    public Decision decide(LimitedClick click) {
        List<LimitState> before = new ArrayList<>(caches.size());
        for (Cache cache : caches) {
            KeyState key = cache.byClick.get(decided);
            before.add(new LimitState(key.usage, key.bans.all));
        }
        Tuple2<List<LimitState>, Decision> result = Limits.decide(limits, before, click);
        for (int i = 0; i < caches.size(); i++) {
            KeyState key = caches.get(i).byClick.get(decided);
            key.usage = result._1().get(i).usage();
            key.bans.all = result._1().get(i).bans();
        }
        decided++;
        caches.get(result._2().limit()).tooLate += result._2().kind() == Decision.Kind.TOO_LATE ? 1 : 0;
        return result._2();
    }

    /** The size of the commit that each limit may make, under a name such as {@code limit spam}. */
    Map<String, Long> cellsByLimit() {
        return caches.stream()
                .collect(Collectors.toMap(
                        cache -> "limit " + cache.limit.name(),
                        cache -> CommitSize.ofLimit(cache.byKey.size(), cache.keyLength, clicks)));
    }

    List<LimitChanges> changes() {
        return caches.stream().map(Cache::changes).toList();
    }

    /** The bans on one value, which all the keys that have that value share. The stored ones come first. */
    private static final class Bans {
        List<BanSpan> all = List.of();
        int stored;
    }

    private static final class KeyState {
        final Bans bans;
        Usage stored = Usage.NONE;
        Usage usage = Usage.NONE;

        KeyState(Bans bans) {
            this.bans = bans;
        }
    }

    /** The state of one limit, as far as the batch touches it. */
    private static final class Cache {
        final Limit limit;
        final Map<LimitKey, KeyState> byKey = new LinkedHashMap<>();
        final List<KeyState> byClick = new ArrayList<>();
        final Map<String, Bans> bansByValue = new LinkedHashMap<>();
        final Bans neverBanned = new Bans();
        long keyLength;
        long tooLate;

        Cache(Limit limit) {
            this.limit = limit;
        }

        void add(LimitKey key) {
            byClick.add(byKey.computeIfAbsent(key, this::newState));
        }

        private KeyState newState(LimitKey key) {
            keyLength += CommitSize.lengthOf(key.values());
            return new KeyState(limit.banValueOf(key)
                    .map(value -> bansByValue.computeIfAbsent(value, unused -> new Bans()))
                    .orElse(neverBanned));
        }

        void load(LimitStates store) {
            Iterator<Usage> usages = store.usageOf(
                            limit,
                            byKey.keySet().stream().filter(LimitKey::isComplete).toList())
                    .iterator();
            byKey.forEach((key, state) -> {
                state.stored = key.isComplete() ? usages.next() : Usage.NONE;
                state.usage = state.stored;
            });
            Iterator<List<BanSpan>> stored =
                    store.bansOn(limit, List.copyOf(bansByValue.keySet())).iterator();
            for (Bans bans : bansByValue.values()) {
                bans.all = stored.next();
                bans.stored = bans.all.size();
            }
        }

        LimitChanges changes() {
            List<LimitChanges.KeyUsage> keys = byKey.entrySet().stream()
                    .filter(key -> key.getKey().isComplete())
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
    }
}
