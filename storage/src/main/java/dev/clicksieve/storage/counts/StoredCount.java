package dev.clicksieve.storage.counts;

import com.google.common.collect.Lists;
import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.PartialTimes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** One count in the store. It adds a batch's cells to the stored ones, and writes the sums as absolute values. */
public final class StoredCount {
    /** A stored sketch may have 16 KiB, so this bounds what is read before its size is known. */
    private static final int CELLS_PER_READ = 2000;

    private static final String NEWEST = "newest:";
    private static final String HORIZON = "horizon:";

    private final Pipeline pipeline;
    private final Count count;

    private final List<Measure.Aggregated> measures;
    private final KnownRows known;

    /** For a count with {@code keep}, the windows that exist. */
    private final NavigableSet<Long> kept = new TreeSet<>();

    /** Every window before this counts as deleted. Only a migration sets it. */
    private final long horizon;

    private long newest;
    private boolean hasDeleted;

    public StoredCount(Count count, Pipeline pipeline, Store store) {
        this.pipeline = pipeline;
        this.count = count;

        measures = count.aggregated();
        known = new KnownRows(count, pipeline.counts().size());
        newest = newestWindow(store, count).orElse(Long.MIN_VALUE);
        horizon = extent(store, HORIZON, count).orElse(Long.MIN_VALUE);
        hasDeleted = count.isWindowed() && store.has(HashNames.deletedWindows(count));
        if (!count.keep().isZero()) {
            kept.addAll(Reads.windows(store, HashNames.windows(count)));
        }
    }

    public static OptionalLong newestWindow(Store store, Count count) {
        return extent(store, NEWEST, count);
    }

    /** The starts of the windows stored under a count's name, or {@link Count#ALL_TIME} if it has no windows. */
    public static NavigableSet<Long> windowsOf(String name, Store store) {
        NavigableSet<Long> starts = Reads.windows(store, HashNames.windows(Count.of(name)));
        if (store.has(HashNames.clicks(Count.of(name), Count.ALL_TIME))) {
            starts.add(Count.ALL_TIME);
        }
        return starts;
    }

    /** Lists a window as one that exists, with a value that it has never had, so that a close sees that it has changed. */
    public static void stamp(Count count, long start, Changes changes) {
        changes.put(
                HashNames.windows(count),
                Values.of(start),
                Values.of(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE)));
    }

    /** Some times in each window of a range that {@code keep} has deleted. */
    public static TimeSpans deletedIn(TimeSpan range, Count count, Store store) {
        TimeSpan beforeHorizon =
                new TimeSpan(Long.MIN_VALUE, extent(store, HORIZON, count).orElse(Long.MIN_VALUE));
        return new DeletedWindows(HashNames.deletedWindows(count), store)
                .startsIn(range)
                .plus(TimeSpans.of(beforeHorizon.intersection(range)));
    }

    public static void noteNewest(Count count, NavigableSet<Long> windows, Changes changes) {
        changes.remove(HashNames.EXTENTS, NEWEST + count.name());
        if (!windows.isEmpty()) {
            changes.put(HashNames.EXTENTS, NEWEST + count.name(), windows.last());
        }
    }

    /**
     * Deletes a count with its definition, whatever that is.
     *
     * @param hashes as {@link Inventory#everyName} gives them
     */
    public static void deleteAll(
            Pipeline pipeline, String name, Set<String> hashes, PartialTimes partial, PendingCommit commit) {
        new PublishedKeys(pipeline, commit.store())
                .deleteCopiesOf(hash -> HashNames.isOfCount(name, hash), commit.changes());
        hashes.stream().filter(hash -> HashNames.isOfCount(name, hash)).forEach(commit.changes()::drop);
        commit.changes().remove(HashNames.EXTENTS, NEWEST + name).remove(HashNames.EXTENTS, HORIZON + name);
        partial.forget(name, commit.changes());
        StoredDefinitions.forget(name, commit);
    }

    /** Whether a click in this window would be left out of the count now. */
    public static boolean isExpired(Count count, Pipeline pipeline, long start, Store store, Instant now) {
        StoredCount stored = new StoredCount(count.keeping(Duration.ZERO), pipeline, store);
        return stored.deletedAmong(Set.of(start), store).contains(start)
                || start < count.oldestKept(pipeline.zone(), now);
    }

    public String name() {
        return count.name();
    }

    /**
     * Adds a batch's cells to the stored ones. It returns the clicks of those that lie in expired windows, by window.
     *
     * @param onStoredCells is told the size of the stored sketches, in cells, as they are read
     */
    public Map<Long, Long> add(
            List<Map.Entry<Cell, List<Total>>> cells, PendingCommit commit, Instant now, LongConsumer onStoredCells) {
        long oldestKept = count.oldestKept(pipeline.zone(), now);
        Map<Long, Long> cellsByWindow = new TreeMap<>();
        cells.forEach(cell -> cellsByWindow.merge(windowOf(cell), 1L, Long::sum));
        Set<Long> starts = cellsByWindow.keySet();
        starts.removeAll(deletedAmong(starts, commit.store()));
        starts.removeIf(start -> start < oldestKept);
        starts.forEach(start -> index(start, commit.changes()));
        new PublishedKeys(pipeline, commit.store()).guard(count, starts, commit.changes());

        List<Map.Entry<Cell, List<Total>>> current = new ArrayList<>();
        Map<Long, Long> expired = new HashMap<>();
        for (Map.Entry<Cell, List<Total>> cell : cells) {
            if (starts.contains(windowOf(cell))) {
                current.add(cell);
            } else {
                expired.merge(windowOf(cell), ((Total.Clicks) cell.getValue().get(0)).value(), Long::sum);
            }
        }
        SummaryWriter summaries = new SummaryWriter(count, cellsByWindow, commit);
        Lists.partition(current, CELLS_PER_READ).forEach(page -> addPage(page, commit, summaries, onStoredCells));
        summaries.write();
        return expired;
    }

    private static long windowOf(Map.Entry<Cell, ?> cell) {
        return cell.getKey().window();
    }

    /** Writes the numbers of these cells that change. */
    private void addPage(
            List<Map.Entry<Cell, List<Total>>> page,
            PendingCommit commit,
            SummaryWriter summaries,
            LongConsumer onRead) {
        Iterator<KnownRows.Row> rows = known.of(
                        page.stream().map(Map.Entry::getKey).toList(), commit.store())
                .iterator();
        StoredSketches sketches = new StoredSketches(commit);
        for (Map.Entry<Cell, List<Total>> cell : page) {
            KnownRows.Row row = rows.next();
            for (int measure = 0; measure < measures.size(); measure++) {
                row.set(measure, add(row, measure, cell.getValue().get(measure), commit, sketches));
            }
            summaries.note(windowOf(cell), row.field, cell.getValue(), row.value(0));
            if (count.publication().isWanted()) {
                PublishedKey published = PublishedKey.of(count, windowOf(cell));
                published.put(published.name(), row.field, row.value(0), commit.changes());
            }
        }
        onRead.accept(sketches.fold() / CommitSize.BYTES_PER_CELL);
    }

    /** Returns the row's value afterwards. */
    private byte[] add(KnownRows.Row row, int measure, Total added, PendingCommit commit, StoredSketches sketches) {
        Aggregate aggregate = measures.get(measure).aggregate();
        byte[] before = row.value(measure);
        if (added instanceof Sketch values) {
            return sketches.add(row.hashes.get(measure), row.field, before, values);
        } else if (before.length > 0 && added.equals(aggregate.identity())) {
            return before;
        }
        byte[] after = Values.of(Values.total(aggregate, before).plus(added));
        commit.replace(row.hashes.get(measure), row.field, before, after);
        return after;
    }

    /** The commits that delete the windows which are past {@code keep}. */
    public List<Consumer<PendingCommit>> deletions(Instant now) {
        return PendingCommit.inPages(kept.headSet(count.oldestKept(pipeline.zone(), now)), this::delete);
    }

    private void delete(List<Long> due, PendingCommit commit) {
        List<String> everMeasured = StoredDefinitions.measuresOf(count, commit.store());
        new PublishedKeys(pipeline, commit.store()).deleteWindows(count, due, commit.changes());
        for (long start : due) {
            // The count may once have had a sum or a distinct count of its own.
            HashNames.allTotals(count.summing("any").withDistinct("any"), start).forEach(commit.changes()::drop);
            everMeasured.forEach(name -> commit.changes().drop(HashNames.totals(count, Measure.lines(name), start)));
            commit.changes().drop(HashNames.summary(count, start)).remove(HashNames.windows(count), Values.of(start));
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
        if (count.isWindowed()) {
            stamp(count, start, changes);
        }
        if (!count.keep().isZero()) {
            kept.add(start);
        }
        if (start > newest) {
            newest = start;
            changes.put(HashNames.EXTENTS, NEWEST + count.name(), start);
        }
    }

    private static OptionalLong extent(Store store, String kind, Count count) {
        String start = count.isWindowed() ? Reads.text(store, HashNames.EXTENTS, kind + count.name()) : "";
        return start.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(start));
    }
}
