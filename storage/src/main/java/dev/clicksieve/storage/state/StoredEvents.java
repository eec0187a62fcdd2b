package dev.clicksieve.storage.state;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.LedgerReader;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The latest events of the limits. They are a stream if the store has streams, or else a hash used as a ring. */
public final class StoredEvents {
    private static final long KEPT = LedgerReader.MOST_EVENTS;

    /** The field of the ring that says how many events there have been. */
    private static final String WRITTEN = "written";

    private StoredEvents() {}

    /** Refuses a store that would not take the pipeline's events. */
    public static void verify(Pipeline pipeline, Store store) {
        if (pipeline.limits().stream().anyMatch(Limit::hasEvents)) {
            store.streams().ifPresent(streams -> streams.verify(HashNames.EVENTS));
        }
    }

    public static void write(List<LimitEvent> events, PendingCommit commit) {
        if (commit.store().streams().isPresent()) {
            events.forEach(event -> commit.changes().append(HashNames.EVENTS, event.fields(), KEPT));
        } else if (!events.isEmpty()) {
            long written = Reads.number(commit.store(), HashNames.EVENTS, WRITTEN);
            for (LimitEvent event : events) {
                commit.changes().put(HashNames.EVENTS, String.valueOf(written++ % KEPT), Json.write(event.fields()));
            }
            commit.changes().put(HashNames.EVENTS, WRITTEN, written);
        }
    }

    /** Does what {@link LedgerReader#eventsAfter} says. */
    public static LedgerReader.Events after(String cursor, Store store) {
        Store.Streams.Tail tail = store.streams()
                .map(streams -> streams.after(HashNames.EVENTS, cursor))
                .orElseGet(() -> tailOfRing(cursor, store));
        return new LedgerReader.Events(
                tail.entries().stream().map(LimitEvent::of).toList(), tail.cursor());
    }

    /** The cursor is the number of events and the last one, so a ring that is unchanged is not read. */
    private static Store.Streams.Tail tailOfRing(String cursor, Store store) {
        long written = Reads.number(store, HashNames.EVENTS, WRITTEN);
        String end = written + " " + Reads.text(store, HashNames.EVENTS, String.valueOf((written - 1) % KEPT));
        return new Store.Streams.Tail(end.equals(cursor) ? List.of() : readRing(store), end);
    }

    private static List<Map<String, String>> readRing(Store store) {
        Map<String, String> ring = store.entries(HashNames.EVENTS);
        long written = Values.numberIn(ring, WRITTEN);
        return LongStream.range(Math.max(0, written - KEPT), written)
                .mapToObj(number -> Json.readObject(Values.member(ring, String.valueOf(number % KEPT))))
                .toList();
    }
}
