package dev.clicksieve.storage.recount;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowChange;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.counts.StoredSketches;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Values;
import io.vavr.collection.Seq;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the rows of the chosen windows with those of a recount. Those that differ are sorted on disk. */
final class RowComparison implements Restatement {

    private static final Comparator<Change> IN_ORDER = Comparator.comparingInt(Change::count)
            .thenComparingLong(Change::window)
            .thenComparing(Change::field);

    private final RecountScope scope;
    private final Store stored;
    private final Store recounted;
    private final Runnable betweenPages;
    private final List<Sides> counts;
    private final DiskSort<Change> changes = new DiskSort<>(Change.class, IN_ORDER, Change::characters);
    private long changedRows;

    /** The stored values of a row's measures, or none on a side that lacks the row. */
    record Change(int count, long window, String field, List<byte[]> before, List<byte[]> after) {
        int characters() {
            Stream<byte[]> values = Stream.concat(before.stream(), after.stream());
            return field.length() + values.mapToInt(value -> value.length + 32).sum();
        }
    }

    private record Window(int count, long start) {}

    /** One side of a count: how its measures are stored there, and the sum of its rows so far. */
    private static final class Side {
        final List<Aggregate> aggregates;
        List<Total> total;

        Side(List<Aggregate> aggregates) {
            this.aggregates = aggregates;
            this.total = aggregates.stream().map(Aggregate::identity).toList();
        }

        boolean isSketch(int measure) {
            return aggregates.get(measure) instanceof Aggregate.Distinct;
        }

        List<Total> totalsOf(List<byte[]> values) {
            return IntStream.range(0, values.size())
                    .mapToObj(i -> Values.total(aggregates.get(i), values.get(i)))
                    .toList();
        }
    }

    /** @param hasSameKeys is false if no stored row has a counterpart, as {@code by} or the windows have changed */
    private record Sides(Count count, boolean hasSameKeys, Side before, Side after) {
        static Sides of(Count count, Pipeline pipeline, Store stored) {
            Side before = new Side(StoredDefinitions.storedAggregatesOf(count, stored));
            Side after = new Side(count.aggregated().stream()
                    .map(Measure.Aggregated::aggregate)
                    .toList());
            return new Sides(count, StoredDefinitions.hasSameKeys(pipeline, count, stored), before, after);
        }
    }

    RowComparison(RecountScope scope, Store stored, Store recounted, Runnable betweenPages) {
        this.scope = scope;
        this.stored = stored;
        this.recounted = recounted;
        this.betweenPages = betweenPages;
        this.counts = scope.counts().stream()
                .map(count -> Sides.of(count, scope.pipeline(), stored))
                .toList();
        try {
            latestFirst().forEach(this::compare);
        } catch (RuntimeException e) {
            changes.close();
            throw e;
        }
    }

    @Override
    public long changedRows() {
        return changedRows;
    }

    @Override
    public void forEachChange(Consumer<RowChange> visitor) {
        changes.sorted().forEachRemaining(change -> {
            Sides sides = counts.get(change.count());
            visitor.accept(new RowChange(
                    sides.count().name(),
                    rowOf(change, sides.before(), change.before()),
                    rowOf(change, sides.after(), change.after())));
        });
    }

    @Override
    public List<RowChange> totals() {
        return counts.stream()
                .map(sides -> new RowChange(
                        sides.count().name(),
                        Optional.of(Row.of(sides.count(), Optional.empty(), List.of(), sides.before().total, false)),
                        Optional.of(Row.of(sides.count(), Optional.empty(), List.of(), sides.after().total, false))))
                .toList();
    }

    @Override
    public void close() {
        changes.close();
    }

    private List<Window> latestFirst() {
        return IntStream.range(0, counts.size())
                .boxed()
                .flatMap(index -> Stream.of(stored, recounted)
                        .flatMap(store ->
                                StoredCount.windowsOf(counts.get(index).count().name(), store).stream())
                        .filter(scope.rangeOf(counts.get(index).count())::contains)
                        .distinct()
                        .map(start -> new Window(index, start)))
                .sorted(Comparator.comparingLong(
                        window -> window.start() == Count.ALL_TIME ? Long.MIN_VALUE : -window.start()))
                .toList();
    }

    private void compare(Window window) {
        String clicks = HashNames.clicks(counts.get(window.count()).count(), window.start());
        try (DiskSort<String> keys = new DiskSort<>(String.class, Comparator.naturalOrder(), String::length)) {
            for (Store store : List.of(stored, recounted)) {
                store.scan(clicks, (field, value) -> keys.add(Values.text(field)));
                betweenPages.run();
            }
            // A key comes once from each side, and a scan may visit it twice.
            io.vavr.collection.Iterator.ofAll(keys.sorted())
                    .slideBy(key -> key)
                    .map(Seq::head)
                    .grouped(TotalsReader.KEYS_PER_READ)
                    .forEach(page -> compare(window, page.toJavaList()));
        }
    }

    private void compare(Window window, List<String> fields) {
        Sides sides = counts.get(window.count());
        List<Store.Fields> wanted = HashNames.allTotals(sides.count(), window.start()).stream()
                .map(hash ->
                        new Store.Fields(hash, fields.stream().map(Values::of).toList()))
                .toList();
        List<List<byte[]>> storedValues = StoredSketches.get(wanted, sides.before()::isSketch, stored);
        List<List<byte[]>> recountedValues = StoredSketches.get(wanted, sides.after()::isSketch, recounted);
        for (int row = 0; row < fields.size(); row++) {
            List<byte[]> before = valuesOf(row, storedValues);
            List<byte[]> after = valuesOf(row, recountedValues);
            boolean isSame = addUp(sides.before(), before).equals(addUp(sides.after(), after));
            if (sides.hasSameKeys() ? !isSame : !after.isEmpty()) {
                List<byte[]> comparable = sides.hasSameKeys() ? before : List.of();
                changes.add(new Change(window.count(), window.start(), fields.get(row), comparable, after));
                changedRows++;
            }
        }
        betweenPages.run();
    }

    /** A row exists if its clicks do, which are the first measure. */
    private static List<byte[]> valuesOf(int row, List<List<byte[]>> byMeasure) {
        return byMeasure.get(0).get(row).length == 0
                ? List.of()
                : byMeasure.stream().map(values -> values.get(row)).toList();
    }

    /** Adds a row to its side's total, and returns the numbers that the row shows. */
    private static List<BigDecimal> addUp(Side side, List<byte[]> values) {
        List<Total> totals = side.totalsOf(values);
        side.total = totals.isEmpty() ? side.total : Total.plusEach(side.total, totals);
        return totals.stream()
                .map(total -> new BigDecimal(total.number().toString()).stripTrailingZeros())
                .toList();
    }

    private Optional<Row> rowOf(Change change, Side side, List<byte[]> values) {
        if (values.isEmpty()) {
            return Optional.empty();
        }
        Count count = counts.get(change.count()).count();
        Optional<OffsetDateTime> window = Optional.of(change.window())
                .filter(unused -> count.isWindowed())
                .map(start -> OffsetDateTime.ofInstant(
                        Instant.ofEpochSecond(start),
                        count.windowing(scope.pipeline().zone()).windows().zone()));
        return Optional.of(Row.of(count, window, Values.key(count, change.field()), side.totalsOf(values), false));
    }
}
