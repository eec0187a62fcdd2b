package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Sketch;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongConsumer;

/** One count in the store. It adds a batch's cells to the stored ones, and writes the sums as absolute values. */
public final class CountBook {
    private final Count count;
    private final ZoneId zone;
    private final Store store;

    /** For a count with {@code keep}, the windows that exist. */
    private final NavigableSet<Long> kept = new TreeSet<>();

    private long newest;

    /** Windows that start before this are gone for good. It never moves back, even if the clock does. */
    private long horizon;

    CountBook(Count count, ZoneId zone, Store store) {
        this.count = count;
        this.zone = zone;
        this.store = store;
        newest = newestWindow(store, count).orElse(Long.MIN_VALUE);
        String storedHorizon = count.isWindowed() ? Values.read(store, Hashes.EXTENTS, "horizon:" + count.name()) : "";
        horizon = storedHorizon.isEmpty() ? Long.MIN_VALUE : Long.parseLong(storedHorizon);
        if (!count.keep().isZero()) {
            store.scan(Hashes.windows(count), (start, unused) -> kept.add(Values.number(start)));
        }
    }

    public static OptionalLong newestWindow(Store store, Count count) {
        String start = count.isWindowed() ? Values.read(store, Hashes.EXTENTS, "newest:" + count.name()) : "";
        return start.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(start));
    }

    boolean hasWindowsToDelete(Instant now) {
        return !kept.isEmpty() && kept.first() < horizonAt(now);
    }

    /** Returns how many clicks were too old. The weight of each stored sketch that is met is told as it is read. */
    long add(Map<Long, Cells> gathered, Changes changes, LongConsumer weigh) {
        long expired = 0;
        Map<Long, Cells> current = new TreeMap<>();
        for (Map.Entry<Long, Cells> window : gathered.entrySet()) {
            if (window.getKey() < horizon) {
                expired += window.getValue().allClicks();
            } else {
                current.put(window.getKey(), window.getValue());
                index(window.getKey(), changes);
            }
        }
        CellUpdate update = new CellUpdate(count, current, store, changes);
        update.each(Hashes::clicks, (cells, cell, stored) -> Values.of(Values.number(stored) + cells.clicks(cell)));
        if (count.hasSum()) {
            update.each(
                    Hashes::sums,
                    (cells, cell, stored) -> Values.of(
                            Values.decimal(stored).add(cells.sum(cell)).toPlainString()));
        }
        if (count.hasDistinct()) {
            update.each(Hashes::sketches, (cells, cell, stored) -> {
                weigh.accept(stored.length / Cells.BYTES_PER_CELL);
                Sketch sketch = Sketch.fromBytes(stored);
                sketch.add(cells.sketch(cell));
                return sketch.toBytes();
            });
        }
        return expired;
    }

    private long horizonAt(Instant now) {
        return Math.max(horizon, count.oldestKept(zone, now));
    }

    void deleteOldWindows(Instant now, Changes changes) {
        if (horizonAt(now) > horizon) {
            horizon = horizonAt(now);
            changes.put(Hashes.EXTENTS, "horizon:" + count.name(), horizon);
        }
        for (long start : kept.headSet(horizon)) {
            changes.drop(Hashes.clicks(count, start))
                    .drop(Hashes.sums(count, start))
                    .drop(Hashes.sketches(count, start))
                    .remove(Hashes.windows(count), Values.of(start));
        }
        kept.headSet(horizon).clear();
    }

    private void index(long start, Changes changes) {
        if (count.isWindowed() && (count.keep().isZero() || kept.add(start))) {
            changes.put(Hashes.windows(count), Values.of(start), Values.of(1));
        }
        if (start > newest) {
            newest = start;
            changes.put(Hashes.EXTENTS, "newest:" + count.name(), start);
        }
    }
}
