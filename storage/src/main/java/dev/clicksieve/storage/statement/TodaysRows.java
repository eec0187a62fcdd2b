package dev.clicksieve.storage.statement;

import com.google.common.collect.Iterators;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.Damage;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.PartialTimes;
import io.vavr.collection.Iterator;
import io.vavr.collection.Seq;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * A count's windows as they are now. Each row is of one moment, but a job may commit between two. So a window's stamp
 * is read first, and whatever comes after that is found by the next close.
 */
final class TodaysRows {
    /** By the start of each window that exists. */
    final NavigableMap<Long, String> stamps = new TreeMap<>();

    private final Pipeline pipeline;
    private final TotalsReader reader;
    private final Count count;
    private final Windowing windowing;
    private final Instant now;
    private final TimeSpans closedAtReset;

    TodaysRows(Pipeline pipeline, ZoneId zone, TotalsReader reader, Instant now) {
        this.pipeline = pipeline;
        this.reader = reader;
        this.count = reader.count();
        this.windowing = count.windowing(zone);
        this.now = now;
        this.closedAtReset = ClosedWindows.atReset(count.name(), reader.store());
        requireWhole(List.of(HashNames.windows(count)));
        Reads.scan(reader.store(), HashNames.windows(count))
                .forEach((start, stamp) -> stamps.put(Long.valueOf(start), stamp));
    }

    /** The windows of a range that may lack lines, or that {@code keep} has deleted. */
    TimeSpans unsoundIn(TimeSpan range) {
        return reader.partialTimes(windowing.ofPipeline())
                .within(range)
                .plus(StoredCount.deletedIn(range, count, reader.store()))
                .map(windowing.windows()::around);
    }

    /** The span of the partial windows in a range, as the options of a recount, if it has any. */
    Optional<String> partialIn(TimeSpan range) {
        return reader.partialTimes(windowing.ofPipeline()).within(range).spans().stream()
                .reduce(TimeSpan::extendedTo)
                .map(windowing.windows()::around)
                .map(windowing::optionsFor);
    }

    /** A window as a span, if it was billed before a reset. Nothing tells whether all its logs have been read again. */
    TimeSpans doubtOf(long window) {
        return closedAtReset.within(windowing.windows().startingAt(window));
    }

    /** Tells the windows that have no corrections: those that are partial, past their {@code keep}, or without a line since a reset. */
    LongPredicate stayAsBilled() {
        TimeSpans partial = reader.partialTimes(windowing.ofPipeline());
        TimeSpans read = new PartialTimes(reader.store()).allClicks().map(windowing::windowTimesOf);
        return start -> partial.overlaps(windowing.windows().startingAt(start))
                || (!doubtOf(start).spans().isEmpty()
                        && !read.overlaps(windowing.windows().startingAt(start)))
                || StoredCount.isExpired(count, pipeline, start, reader.store(), now);
    }

    /**
     * Gives a window's rows to some work, in the order of their keys.
     *
     * @param isWanted tells the measures that are fetched; the others are zero
     */
    <T> T read(long window, IntPredicate isWanted, Function<Iterator<Line>, T> work) {
        requireWhole(HashNames.allTotals(count, window));
        try (DiskSort<String> keys = new DiskSort<>(String.class, Comparator.naturalOrder(), String::length)) {
            reader.store().scan(HashNames.clicks(count, window), (key, clicks) -> keys.add(Values.text(key)));
            // A scan may visit a key twice.
            Iterator<String> once =
                    Iterator.ofAll(keys.sorted()).slideBy(key -> key).map(Seq::head);
            Iterator<List<String>> pages = Iterator.ofAll(Iterators.partition(once, TotalsReader.KEYS_PER_READ));
            return work.apply(Parallel.flatMap(pages, page -> linesOf(page, window, isWanted)));
        }
    }

    private List<Line> linesOf(List<String> keys, long window, IntPredicate isWanted) {
        List<List<Total>> rows = reader.rows(keys, List.of(window), isWanted);
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new Line(
                        keys.get(i),
                        rows.get(i).stream().map(TodaysRows::decimalOf).toList()))
                .toList();
    }

    private static BigDecimal decimalOf(Total total) {
        return total instanceof Total.Amount sum
                ? sum.value()
                : BigDecimal.valueOf(total.number().longValue());
    }

    private void requireWhole(List<String> hashes) {
        Inventory.check(pipeline, reader.store(), hashes).ifPresent(Damage::refuse);
    }
}
