package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The bans of a limit in the store. Each banned value is a field, which holds a JSON array of its bans. */
final class StoredBans {
    private StoredBans() {}

    /**
     * Format 1 has one ban for each value, as an array of its end and of when it was imposed, in epoch milliseconds.
     */
    static List<Ban> read(Limit limit, byte[] value, byte[] stored) {
        String json = stored.length == 0 ? "[]" : Values.text(stored);
        if (json.startsWith("[{") || json.equals("[]")) {
            return Json.readList(json, Ban.class);
        }
        List<Instant> times = Json.readList(json, Long.class).stream()
                .map(Instant::ofEpochMilli)
                .toList();
        // If ban.for was shortened since, the ban still began no later than it was imposed.
        Instant from = Collections.min(List.of(times.get(0).minus(limit.banFor()), times.get(1)));
        return List.of(new Ban(Values.text(value), from, times.get(0), times.get(1)));
    }

    /** The bans on each of some values, in order. */
    static List<List<Ban>> on(Limit limit, List<String> values, Store store) {
        Iterator<byte[]> stored =
                Values.read(store, HashNames.bans(limit), values).iterator();
        return values.stream()
                .map(value -> read(limit, Values.of(value), stored.next()))
                .toList();
    }

    /** Replaces the bans on one value. */
    static void write(Limit limit, String value, List<Ban> bans, Changes changes) {
        if (bans.isEmpty()) {
            changes.remove(HashNames.bans(limit), value);
        } else {
            changes.put(HashNames.bans(limit), value, Json.write(bans));
        }
    }

    /** Lifting bans is a commit, so that a batch which was judged with them cannot be committed afterwards. */
    static List<String> lift(Pipeline pipeline, Limit limit, List<String> values, Store store) {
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
                // The run has committed meanwhile, so the loop tries again from its head.
            }
        }
        return List.of();
    }
}
