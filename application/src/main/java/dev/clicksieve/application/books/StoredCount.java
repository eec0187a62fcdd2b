package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Sketch;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** One count in the store. It adds a batch's cells to the stored ones, and writes the sums as absolute values. */
public final class StoredCount {
    private final Count count;
    private final ZoneId zone;

    /** For a count with {@code keep}, the windows that exist. */
    private final NavigableSet<Long> kept = new TreeSet<>();

    /** Format 1 did not record which windows it deleted, only that none of them starts at or after this. */
    private final long horizon;

    private long newest;
    private boolean hasDeleted;

    StoredCount(Count count, ZoneId zone, Store store) {
        this.count = count;
        this.zone = zone;
        newest = newestWindow(store, count).orElse(Long.MIN_VALUE);
        horizon = extent(store, "horizon:", count).orElse(Long.MIN_VALUE);
        hasDeleted = count.isWindowed() && store.has(HashNames.deletedWindows(count));
        if (!count.keep().isZero()) {
            store.scan(HashNames.windows(count), (start, unused) -> kept.add(Values.number(start)));
        }
    }

    public static OptionalLong newestWindow(Store store, Count count) {
        return extent(store, "newest:", count);
    }

    /** Whether a click in this window would be left out of the count now. */
    public static boolean isExpired(Count count, ZoneId zone, long start, Store store, Instant now) {
        return !new StoredCount(count.keeping(Duration.ZERO), zone, store)
                        .deletedAmong(Set.of(start), store)
                        .isEmpty()
                || start < count.oldestKept(zone, now);
    }

    /**
     * Returns how many clicks fell into windows that have expired.
     *
     * @param weigh is told the weight of each stored sketch, as it is read
     */
    long add(Map<Long, Cells> gathered, PendingCommit commit, Instant now, LongConsumer weigh) {
        long expired = 0;
        long oldestKept = count.oldestKept(zone, now);
        Set<Long> deleted = deletedAmong(gathered.keySet(), commit.store());
        Map<Long, Cells> current = new TreeMap<>();
        for (Map.Entry<Long, Cells> window : gathered.entrySet()) {
            if (window.getKey() < oldestKept || deleted.contains(window.getKey())) {
                expired += window.getValue().allClicks();
            } else {
                current.put(window.getKey(), window.getValue());
                index(window.getKey(), commit.changes());
            }
        }
        CellUpdate update = new CellUpdate(count, current, commit);
        update.each(HashNames::clicks, (cells, cell, stored) -> Values.of(Values.number(stored) + cells.clicks(cell)));
        if (count.hasSum()) {
            update.each(
                    HashNames::sums,
                    (cells, cell, stored) -> Values.of(
                            Values.decimal(stored).add(cells.sum(cell)).toPlainString()));
        }
        if (count.hasDistinct()) {
            update.each(HashNames::sketches, (cells, cell, stored) -> {
                weigh.accept(stored.length / Cells.BYTES_PER_CELL);
                Sketch sketch = Sketch.fromBytes(stored);
                sketch.add(cells.sketch(cell));
                return sketch.toBytes();
            });
        }
        return expired;
    }

    /** The commits that delete the windows which are past {@code keep}. */
    List<Consumer<PendingCommit>> deletions(Instant now) {
        return Pages.of(List.copyOf(kept.headSet(count.oldestKept(zone, now))), PendingCommit.MOST_DELETIONS).stream()
                .<Consumer<PendingCommit>>map(page -> commit -> delete(page, commit))
                .toList();
    }

    private void delete(List<Long> due, PendingCommit commit) {
        for (long start : due) {
            HashNames.cells(count, start).forEach(commit.changes()::drop);
            commit.changes().remove(HashNames.windows(count), Values.of(start));
            kept.remove(start);
            hasDeleted = true;
        }
        new DeletedWindows(HashNames.deletedWindows(count), commit.store()).add(due, commit.changes());
    }

    private Set<Long> deletedAmong(Set<Long> starts, Store store) {
        Set<Long> deleted = new HashSet<>(
                hasDeleted ? new DeletedWindows(HashNames.deletedWindows(count), store).among(starts) : Set.of());
        starts.stream().filter(start -> start < horizon).forEach(deleted::add);
        return deleted;
    }

    private void index(long start, Changes changes) {
        if (count.isWindowed() && (count.keep().isZero() || kept.add(start))) {
            changes.put(HashNames.windows(count), Values.of(start), Values.of(1));
        }
        if (start > newest) {
            newest = start;
            changes.put(HashNames.EXTENTS, "newest:" + count.name(), start);
        }
    }

    private static OptionalLong extent(Store store, String kind, Count count) {
        String start = count.isWindowed() ? Values.read(store, HashNames.EXTENTS, kind + count.name()) : "";
        return start.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(start));
    }
}
