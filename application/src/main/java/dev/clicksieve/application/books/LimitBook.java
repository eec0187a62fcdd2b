package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Allowances;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.text.Dictionary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Limits' allowances and bans in the store. */
public final class LimitBook {
    /** What nothing has touched for a limit's {@code per}, and for at least this long, is forgotten. */
    private static final Duration SHORTEST_MEMORY = Duration.ofHours(1);

    private LimitBook() {}

    /** Fills in what the store knows of a batch's keys and ban values. */
    public static void restore(Allowances allowances, Store store) {
        Limit limit = allowances.limit();
        Dictionary suspects = allowances.suspects();
        List<Store.Fields> wanted = new ArrayList<>();
        allowances
                .windows()
                .forEach((start, window) -> wanted.add(new Store.Fields(
                        Hashes.allowances(limit, start),
                        IntStream.range(0, window.size()).mapToObj(window::key).toList())));
        boolean anyBans = suspects.size() > 0 && store.has(Hashes.bans(limit));
        wanted.add(new Store.Fields(
                Hashes.bans(limit),
                IntStream.range(0, anyBans ? suspects.size() : 0)
                        .mapToObj(suspects::bytes)
                        .toList()));

        Iterator<List<byte[]>> stored = store.get(wanted).iterator();
        for (Allowances.Window window : allowances.windows().values()) {
            List<byte[]> used = stored.next();
            for (int key = 0; key < used.size(); key++) {
                window.restore(key, Values.number(used.get(key)));
            }
        }
        List<byte[]> bans = stored.next();
        for (int suspect = 0; suspect < bans.size(); suspect++) {
            if (bans.get(suspect).length > 0) {
                for (Ban ban : Ban.read(limit, suspects.bytes(suspect), bans.get(suspect))) {
                    allowances.restoreBan(
                            suspect,
                            new BanSpan(ban.from().toEpochMilli(), ban.until().toEpochMilli()));
                }
            }
        }
    }

    static void write(Allowances allowances, Store store, Instant now, Changes changes) {
        Limit limit = allowances.limit();
        allowances.windows().forEach((start, window) -> {
            String hash = Hashes.allowances(limit, start);
            window.changed().forEach(key -> changes.put(hash, window.key(key), Values.of(window.used(key))));
            changes.put(Hashes.windows(limit), Values.of(start), Values.of(now.toEpochMilli()));
        });
        List<byte[]> values = allowances.newBans().keySet().stream()
                .map(allowances.suspects()::bytes)
                .toList();
        Iterator<byte[]> earlier = store.get(List.of(new Store.Fields(Hashes.bans(limit), values)))
                .get(0)
                .iterator();
        allowances.newBans().forEach((suspect, spans) -> {
            String value = allowances.suspects().string(suspect);
            List<Ban> bans = new ArrayList<>(Ban.read(limit, Values.of(value), earlier.next()));
            spans.forEach(span -> bans.add(
                    new Ban(value, Instant.ofEpochMilli(span.from()), Instant.ofEpochMilli(span.until()), now)));
            Ban.write(limit, value, bans, changes);
        });
    }

    /** Removes windows and bans that have been over and untouched for long. Only for a run that has caught up. */
    static void forget(Limit limit, Store store, Instant now, Changes changes) {
        Instant longAgo = now.minus(Collections.max(List.of(limit.per(), SHORTEST_MEMORY)));
        store.scan(Hashes.windows(limit), (start, touched) -> {
            Instant end = Instant.ofEpochSecond(Values.number(start)).plus(limit.per());
            if (end.isBefore(longAgo) && Values.number(touched) < longAgo.toEpochMilli()) {
                changes.drop(Hashes.allowances(limit, Values.number(start))).remove(Hashes.windows(limit), start);
            }
        });
        store.scan(Hashes.bans(limit), (value, stored) -> {
            if (Ban.read(limit, value, stored).stream()
                    .allMatch(ban ->
                            ban.until().isBefore(longAgo) && ban.imposed().isBefore(longAgo))) {
                changes.remove(Hashes.bans(limit), value);
            }
        });
    }

    /** The bans that are remembered, those that end last first. */
    public static List<Ban> bans(Limit limit, Store store) {
        Set<Ban> bans = new HashSet<>();
        store.scan(Hashes.bans(limit), (value, stored) -> bans.addAll(Ban.read(limit, value, stored)));
        return bans.stream()
                .sorted(Comparator.comparing(Ban::until).reversed().thenComparing(Ban::value))
                .toList();
    }

    /** Lifts bans, and returns the values that had one. It is a commit, so a batch in flight is judged again. */
    public static List<String> lift(Limit limit, List<String> values, Store store) {
        for (Optional<Head> head = Head.read(store); head.isPresent(); head = Head.read(store)) {
            List<String> banned = values.stream()
                    .filter(value ->
                            !Values.read(store, Hashes.bans(limit), value).isEmpty())
                    .toList();
            Changes changes = head.get().next().writeTo(head.get().guard());
            banned.forEach(value -> changes.remove(Hashes.bans(limit), value));
            if (banned.isEmpty() || store.apply(changes)) {
                return banned;
            }
        }
        return List.of();
    }
}
