package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.time.Windows;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** One count in the store. It adds a batch's cells to the stored ones, and writes the sums as absolute values. */
public final class CountBook {
    private final Count count;
    private final Windows windows;
    private final Store store;

    /** For a count with {@code keep}, the windows that exist. */
    private final NavigableSet<Long> kept = new TreeSet<>();

    private long newest;

    /** Windows that start before this are gone for good. It never moves back, even if the clock does. */
    private long horizon;

    CountBook(Count count, ZoneId zone, Store store) {
        this.count = count;
        this.windows = new Windows(count.window(), zone);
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

    /** Deletes the windows that have grown too old, adds the others, and returns how many clicks were too old. */
    long add(Map<Long, Cells> gathered, Instant now, Changes changes) {
        deleteOldWindows(now, changes);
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
        Map<Long, List<byte[]>> fields = new TreeMap<>();
        current.forEach((start, cells) -> fields.put(
                start,
                IntStream.range(0, cells.size())
                        .mapToObj(cell -> Values.field(count, cells.key(cell)))
                        .toList()));
        Update update = new Update(current, fields, changes);
        update.each(Hashes::clicks, (cells, cell, stored) -> Values.of(Values.number(stored) + cells.clicks(cell)));
        if (count.hasSum()) {
            update.each(
                    Hashes::sums,
                    (cells, cell, stored) -> Values.of(
                            Values.decimal(stored).add(cells.sum(cell)).toPlainString()));
        }
        if (count.hasDistinct()) {
            update.each(Hashes::sketches, (cells, cell, stored) -> {
                Sketch sketch = Sketch.fromBytes(stored);
                sketch.add(cells.sketch(cell));
                return sketch.toBytes();
            });
        }
        return expired;
    }

    private long horizonAt(Instant now) {
        return count.keep().isZero()
                ? horizon
                : Math.max(horizon, windows.startOf(now.minus(count.keep()).getEpochSecond()));
    }

    private void deleteOldWindows(Instant now, Changes changes) {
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

    private interface Addition {
        byte[] plus(Cells cells, int cell, byte[] stored);
    }

    /** Read, add, write: for one measure of every window at once. */
    private final class Update {
        private final Map<Long, Cells> current;
        private final Map<Long, List<byte[]>> fields;
        private final Changes changes;

        Update(Map<Long, Cells> current, Map<Long, List<byte[]>> fields, Changes changes) {
            this.current = current;
            this.fields = fields;
            this.changes = changes;
        }

        void each(BiFunction<Count, Long, String> hashOf, Addition addition) {
            List<Store.Fields> wanted = new ArrayList<>();
            fields.forEach((start, names) -> wanted.add(new Store.Fields(hashOf.apply(count, start), names)));
            List<List<byte[]>> stored = store.get(wanted);
            int window = 0;
            for (Cells cells : current.values()) {
                for (int cell = 0; cell < cells.size(); cell++) {
                    byte[] before = stored.get(window).get(cell);
                    byte[] after = addition.plus(cells, cell, before);
                    if (!Arrays.equals(before, after)) {
                        changes.put(
                                wanted.get(window).hash(),
                                wanted.get(window).names().get(cell),
                                after);
                    }
                }
                window++;
            }
        }
    }
}
