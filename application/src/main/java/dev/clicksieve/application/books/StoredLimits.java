package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Allowances;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Dictionary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Limits' allowances and bans in the store. */
public final class StoredLimits {
    private StoredLimits() {}

    /** Fills in what the store knows of a batch's windows, keys and ban values. */
    public static void restore(Allowances allowances, Store store) {
        Limit limit = allowances.limit();
        List<Store.Fields> wanted = new ArrayList<>();
        allowances
                .windows()
                .forEach((start, window) -> wanted.add(new Store.Fields(
                        HashNames.allowances(limit, start),
                        IntStream.range(0, window.size()).mapToObj(window::key).toList())));
        Iterator<List<byte[]>> stored = store.get(wanted).iterator();
        Set<Long> forgotten = new DeletedWindows(HashNames.forgottenWindows(limit), store)
                .among(allowances.windows().keySet());
        allowances.windows().forEach((start, window) -> {
            List<byte[]> used = stored.next();
            for (int key = 0; key < used.size(); key++) {
                window.restore(key, Values.number(used.get(key)));
            }
            if (forgotten.contains(start)) {
                window.markForgotten();
            }
        });
        if (allowances.suspects().size() > 0 && store.has(HashNames.bans(limit))) {
            restoreBans(allowances, store);
        }
    }

    static void write(Allowances allowances, PendingCommit commit, Instant now) {
        Limit limit = allowances.limit();
        Changes changes = commit.changes();
        allowances.windows().forEach((start, window) -> {
            if (!window.isForgotten()) {
                String hash = HashNames.allowances(limit, start);
                window.changed().forEach(key -> changes.put(hash, window.key(key), Values.of(window.used(key))));
                commit.newFields().put(hash, window.newKeys());
                changes.put(HashNames.windows(limit), Values.of(start), Values.of(now.toEpochMilli()));
            }
        });
        List<byte[]> values = allowances.newBans().keySet().stream()
                .map(allowances.suspects()::bytes)
                .toList();
        Iterator<byte[]> earlier = storedBans(limit, values, commit.store()).iterator();
        allowances.newBans().forEach((suspect, spans) -> {
            String value = allowances.suspects().string(suspect);
            List<Ban> bans = new ArrayList<>(Ban.read(limit, Values.of(value), earlier.next()));
            spans.forEach(span -> bans.add(
                    new Ban(value, Instant.ofEpochMilli(span.from()), Instant.ofEpochMilli(span.until()), now)));
            Ban.write(limit, value, bans, changes);
        });
    }

    /** Visits the bans that are remembered, in no order. */
    public static void forEachBan(Limit limit, Store store, Consumer<Ban> visitor) {
        store.scan(
                HashNames.bans(limit),
                (value, stored) -> Ban.read(limit, value, stored).forEach(visitor));
    }

    /** The bans that are remembered, those that end last first. */
    public static List<Ban> bans(Limit limit, Store store) {
        Set<Ban> bans = new TreeSet<>(Ban.LATEST_FIRST);
        forEachBan(limit, store, bans::add);
        return List.copyOf(bans);
    }

    /** Lifts bans, and returns the values that had one. It is a commit, so a batch in flight is judged again. */
    public static List<String> lift(Pipeline pipeline, Limit limit, List<String> values, Store store) {
        for (Optional<Head> head = Head.read(store); head.isPresent(); head = Head.read(store)) {
            List<String> banned = values.stream()
                    .filter(value ->
                            !Values.read(store, HashNames.bans(limit), value).isEmpty())
                    .toList();
            PendingCommit commit = PendingCommit.after(head.get(), store);
            banned.forEach(value -> commit.changes().evenIfFull().remove(HashNames.bans(limit), value));
            try {
                if (banned.isEmpty() || commit.apply(pipeline, head.get().next())) {
                    return banned;
                }
            } catch (HeadMoved e) {
                // The run has committed meanwhile, so try again from its head.
            }
        }
        return List.of();
    }

    private static void restoreBans(Allowances allowances, Store store) {
        Dictionary suspects = allowances.suspects();
        List<byte[]> values =
                IntStream.range(0, suspects.size()).mapToObj(suspects::bytes).toList();
        List<byte[]> stored = storedBans(allowances.limit(), values, store);
        for (int suspect = 0; suspect < stored.size(); suspect++) {
            for (Ban ban : Ban.read(allowances.limit(), values.get(suspect), stored.get(suspect))) {
                allowances.restoreBan(
                        suspect,
                        new BanSpan(ban.from().toEpochMilli(), ban.until().toEpochMilli()));
            }
        }
    }

    private static List<byte[]> storedBans(Limit limit, List<byte[]> values, Store store) {
        return store.get(List.of(new Store.Fields(HashNames.bans(limit), values)))
                .get(0);
    }
}
