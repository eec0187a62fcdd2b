package dev.clicksieve.storage;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.application.state.CountReader;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads one count. A range of windows costs the same however much history lies outside it. */
final class HashCountReader implements CountReader {
    /** A reading that takes less than this is repeated if a commit fell into it, so that its rows are of one moment. */
    private static final Duration QUICK = Duration.ofMillis(100);
    /** A row's sketch may have 16 KiB, so this bounds the memory of one read. */
    private static final int KEYS_PER_READ = 500;

    /** For a longer range it is cheaper to go through the windows that exist. */
    private static final int MOST_WINDOWS_ASKED = 100_000;

    private final Pipeline pipeline;
    private final Count count;
    private final Windows windows;
    private final Store store;
    private final MissedLines missed;

    HashCountReader(Pipeline pipeline, Count count, Store store) {
        this.pipeline = pipeline;
        this.count = count;
        this.windows = new Windows(count.window(), pipeline.zone());
        this.store = store;
        this.missed = new MissedLines(store);
    }

    @Override
    public void visit(Selection selection, Predicate<Row> visitor) {
        selection.errorFor(count).ifPresent(error -> {
            throw new IllegalArgumentException(error);
        });
        long start = System.nanoTime();
        BooleanSupplier isQuick = () -> System.nanoTime() - start < QUICK.toNanos();
        List<Row> heldBack = new ArrayList<>();
        Optional<Head> before;
        do {
            heldBack.clear();
            before = Head.read(store);
            visitOnce(selection, row -> {
                heldBack.add(row);
                if (isQuick.getAsBoolean()) {
                    return true;
                }
                boolean wantsMore = heldBack.stream().allMatch(visitor);
                heldBack.clear();
                return wantsMore;
            });
        } while (isQuick.getAsBoolean() && !Head.read(store).equals(before));
        var unused = heldBack.stream().allMatch(visitor);
    }

    private void visitOnce(Selection selection, Predicate<Row> visitor) {
        List<Long> starts = count.isWindowed() ? starts(selection) : List.of(Count.ALL_TIME);
        requireUndamaged(starts);
        if (selection.isTotal() || !count.isWindowed()) {
            visit(
                    starts,
                    Optional.empty(),
                    missed.isPartial(count, spanOfTotal(selection, starts)),
                    selection,
                    visitor);
            return;
        }
        for (long start : starts) {
            OffsetDateTime window = OffsetDateTime.ofInstant(Instant.ofEpochSecond(start), windows.zone());
            if (!visit(
                    List.of(start),
                    Optional.of(window),
                    missed.isPartial(count, windows.startingAt(start)),
                    selection,
                    visitor)) {
                return;
            }
        }
    }

    /** A total also lacks the windows that a count has missed altogether, unless {@code keep} would have deleted those. */
    private TimeSpan spanOfTotal(Selection selection, List<Long> starts) {
        TimeSpan asked = new TimeSpan(
                selection.from().map(Instant::getEpochSecond).orElse(Long.MIN_VALUE),
                selection.to().map(to -> to.plusMillis(999).getEpochSecond()).orElse(Long.MAX_VALUE));
        TimeSpan whole = count.isWindowed() ? windows.around(asked) : TimeSpan.ALL;
        return count.keep().isZero() || starts.isEmpty() ? whole : new TimeSpan(starts.get(0), whole.to());
    }

    /** A stray click ahead of the clock does not hide the present windows. */
    @Override
    public Summary summary(int windowCount, int top, Instant now) {
        OptionalLong newest = StoredCount.newestWindow(store, count);
        if (newest.isEmpty()) {
            return summary(count.isWindowed() ? List.of() : List.of(Count.ALL_TIME), top);
        }
        long present = windows.startOf(now.getEpochSecond());
        Summary upToNow = summary(endingAt(Math.min(present, newest.getAsLong()), windowCount), top);
        return upToNow.keys() == 0 && newest.getAsLong() > present
                ? summary(endingAt(newest.getAsLong(), windowCount), top)
                : upToNow;
    }

    private List<Long> endingAt(long last, int windowCount) {
        return LongStream.iterate(last, start -> windows.startOf(start - 1))
                .limit(windowCount)
                .sorted()
                .boxed()
                .toList();
    }

    private Summary summary(List<Long> starts, int top) {
        requireUndamaged(starts);
        try (Ranking ranking = new Ranking(count, top, "")) {
            return summary(
                    starts,
                    KeyTotals.of(count, starts, store, ranking::add),
                    ranking.best().toJavaList());
        }
    }

    private Summary summary(List<Long> starts, KeyTotals totals, List<Ranking.Ranked> ranked) {
        List<byte[]> fields = ranked.stream().map(row -> Values.of(row.field())).toList();
        List<List<byte[]>> byWindow = store.get(starts.stream()
                .map(start -> new Store.Fields(HashNames.clicks(count, start), fields))
                .toList());
        boolean isPartial = !starts.isEmpty()
                && missed.isPartial(
                        count,
                        count.isWindowed()
                                ? new TimeSpan(starts.get(0), windows.after(starts.get(starts.size() - 1)))
                                : TimeSpan.ALL);
        List<List<Long>> series = IntStream.range(0, fields.size())
                .mapToObj(row -> byWindow.stream()
                        .map(values -> Values.number(values.get(row)))
                        .toList())
                .toList();
        return new Summary(
                totals.keys(),
                measured(ranked, starts, Optional.empty(), isPartial, measure -> true),
                count.isWindowed() ? starts : List.of(),
                totals.byWindow(),
                series);
    }

    private List<Long> starts(Selection selection) {
        long first = selection
                .from()
                .map(from -> windows.startOf(from.getEpochSecond()))
                .orElse(Long.MIN_VALUE);
        long last = selection
                .to()
                .map(to -> to.minusMillis(1).getEpochSecond())
                .orElseGet(() -> StoredCount.newestWindow(store, count).orElse(0));
        Set<Long> starts = new TreeSet<>();
        if (selection.from().isPresent() && (last - first) / count.window().toSeconds() < MOST_WINDOWS_ASKED) {
            List<byte[]> asked = LongStream.iterate(first, start -> start <= last, windows::after)
                    .mapToObj(Values::of)
                    .toList();
            List<byte[]> found = store.get(List.of(new Store.Fields(HashNames.windows(count), asked)))
                    .get(0);
            IntStream.range(0, asked.size())
                    .filter(i -> found.get(i).length > 0)
                    .forEach(i -> starts.add(Values.number(asked.get(i))));
        } else {
            store.scan(HashNames.windows(count), (start, unused) -> starts.add(Values.number(start)));
            starts.removeIf(start -> start < first || start > last);
        }
        return List.copyOf(starts);
    }

    private boolean visit(
            List<Long> starts,
            Optional<OffsetDateTime> window,
            boolean isPartial,
            Selection selection,
            Predicate<Row> visitor) {
        try (Ranking ranking = new Ranking(count, selection.top(), selection.per())) {
            rank(starts, selection, ranking);
            return ranking.best()
                    .grouped(KEYS_PER_READ)
                    .forAll(page -> measured(page.toJavaList(), starts, window, isPartial, measure -> true).stream()
                            .allMatch(visitor));
        }
    }

    /** Ranking by anything but the clicks means fetching that measure of every key, a page at a time. */
    private void rank(List<Long> starts, Selection selection, Ranking ranking) {
        Predicate<List<String>> isWanted = selection.filterFor(count);
        List<Ranking.Ranked> page = new ArrayList<>();
        Runnable scorePage = () -> {
            Iterator<Row> rows = measured(
                            page,
                            starts,
                            Optional.empty(),
                            false,
                            measure -> isNeededToSortBy(selection.sort(), measure))
                    .iterator();
            page.forEach(key -> ranking.add(
                    key.field(),
                    key.clicks(),
                    rows.next().valueOf(selection.sort()).orElse(null)));
            page.clear();
        };
        KeyTotals.of(count, starts, store, (field, clicks) -> {
            if (!selection.where().isEmpty() && !isWanted.test(Values.key(count, field))) {
                return;
            }
            if (selection.sort().isEmpty()) {
                ranking.add(field, clicks);
            } else {
                page.add(new Ranking.Ranked("", field, clicks, null));
                if (page.size() == KEYS_PER_READ) {
                    scorePage.run();
                }
            }
        });
        scorePage.run();
    }

    private void requireUndamaged(List<Long> starts) {
        List<String> hashes = new ArrayList<>(List.of(HashNames.windows(count)));
        starts.forEach(start -> hashes.addAll(HashNames.cells(count, start)));
        Inventory.refuse(Inventory.check(pipeline, store, inventory -> inventory.damageAmong(hashes)));
    }

    private boolean isNeededToSortBy(String column, Measure.Aggregated measure) {
        return measure.name().isEmpty()
                || measure.name().equals(column)
                || count.measures().stream()
                        .anyMatch(other -> other instanceof Measure.Ratio ratio
                                && ratio.name().equals(column)
                                && List.of(ratio.numerator(), ratio.denominator())
                                        .contains(measure.name()));
    }

    /** The measures other than clicks are fetched only for the rows that are shown. */
    private List<Row> measured(
            List<Ranking.Ranked> ranked,
            List<Long> starts,
            Optional<OffsetDateTime> window,
            boolean isPartial,
            Predicate<Measure.Aggregated> isFetched) {
        List<byte[]> fields = ranked.stream().map(row -> Values.of(row.field())).toList();
        List<List<Total>> totals = ranked.stream()
                .map(row -> new ArrayList<Total>(List.of(new Total.Clicks(row.clicks()))))
                .collect(Collectors.toList());
        for (Measure.Aggregated measure : count.aggregated().stream().skip(1).toList()) {
            Total[] sums = new Total[fields.size()];
            Arrays.fill(sums, measure.aggregate().identity());
            for (long start : isFetched.test(measure) ? starts : List.<Long>of()) {
                List<byte[]> stored = store.get(
                                List.of(new Store.Fields(HashNames.totals(count, measure, start), fields)))
                        .get(0);
                Arrays.setAll(sums, i -> sums[i].plus(Values.total(measure.aggregate(), stored.get(i))));
            }
            IntStream.range(0, sums.length).forEach(i -> totals.get(i).add(sums[i]));
        }

        return IntStream.range(0, ranked.size())
                .mapToObj(i ->
                        Row.of(count, window, Values.key(count, ranked.get(i).field()), totals.get(i), isPartial))
                .toList();
    }
}
