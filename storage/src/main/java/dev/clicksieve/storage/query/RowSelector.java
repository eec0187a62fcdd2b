package dev.clicksieve.storage.query;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.counts.WindowSummary;
import dev.clicksieve.storage.hashes.Damage;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.query.KeyTotals.Scan;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds the windows and the rows that one {@link Selection} chooses of a count. A range of windows costs the same
 * however much history lies outside it.
 */
final class RowSelector {

    /** For a longer range it is cheaper to go through the windows that exist. */
    private static final int MOST_WINDOWS_ASKED = 100_000;

    final Count count;
    final Selection selection;
    final Windows windows;
    final TotalsReader reader;

    private final Pipeline pipeline;
    private final ZoneId zone;
    private final Store store;
    private final KeyFilter filter;

    RowSelector(Pipeline pipeline, ZoneId zone, Selection selection, TotalsReader reader) {
        this.pipeline = pipeline;
        this.zone = zone;
        this.selection = selection;
        this.reader = reader;
        this.count = reader.count();
        this.store = reader.store();
        this.windows = count.windowing(zone).windows();
        selection.errorFor(count).ifPresent(error -> {
            throw new IllegalArgumentException(error);
        });
        this.filter = new KeyFilter(count, selection);
    }

    /** The whole windows that the selection's range touches, whether or not they exist. */
    TimeSpan span() {
        return selection.spanOf(count, zone);
    }

    /** The starts of the windows of a span that exist, in order. It refuses them if they are damaged. */
    List<Long> startsIn(TimeSpan span) {
        List<Long> starts = count.isWindowed() ? existing(span) : List.of(Count.ALL_TIME);
        List<String> hashes = new ArrayList<>(List.of(HashNames.windows(count)));
        starts.forEach(start -> hashes.addAll(HashNames.allTotals(count, start)));
        Inventory.check(pipeline, store, hashes).ifPresent(Damage::refuse);
        return starts;
    }

    /** A total also lacks the windows that a count has missed altogether, unless {@code keep} would delete those. */
    boolean isTotalPartial(List<Long> starts) {
        return reader.partialTimes(zone)
                .overlaps(
                        count.keep().isZero() || starts.isEmpty() ? span() : new TimeSpan(starts.get(0), span().to()));
    }

    /** The summaries that stand for all the chosen rows of their windows. */
    Map<Long, WindowSummary> summaries(List<Long> starts) {
        return selection.takesEveryKey() ? WindowSummary.read(count, starts, store) : Map.of();
    }

    /** Ranking by anything but the clicks means fetching that measure of every key, a page at a time. */
    Scan rank(List<Long> starts, Ranking ranking) {
        boolean isByClicks = selection.sort().isEmpty()
                || (List.of(Count.CLICKS, Row.LINES).contains(selection.sort())
                        && count.namedMeasures().stream()
                                .noneMatch(measure -> measure.name().equals(selection.sort())));
        boolean leadersSuffice = isByClicks
                && !selection.isAscending()
                && starts.size() == 1
                && selection.per().isEmpty()
                && selection.top() <= WindowSummary.LEADERS;
        WindowSummary summary = leadersSuffice ? summaries(starts).get(starts.get(0)) : null;
        if (summary != null) {
            summary.leaders().forEach(leader -> ranking.add(leader.field(), leader.clicks(), null));
            Total clicks = summary.totalsOf(count, starts.get(0)).get(0);
            return new Scan(summary.rows(), List.of(clicks.number().longValue()));
        }
        return forEachPage(starts, page -> {
            if (isByClicks) {
                page.forEach(row -> ranking.add(row.field(), row.clicks(), null));
            } else {
                Iterator<Optional<BigDecimal>> scores = scoresOf(page, starts).iterator();
                page.forEach(row ->
                        ranking.add(row.field(), row.clicks(), scores.next().orElse(null)));
            }
        });
    }

    /** Visits each chosen row of some windows once, with its clicks in them all. */
    Scan forEachPage(List<Long> starts, Consumer<List<Ranking.Ranked>> visitor) {
        return new KeyTotals(reader, starts).forEachPage(filter, visitor);
    }

    /** The value of the selection's sort column in each row. */
    List<Optional<BigDecimal>> scoresOf(List<Ranking.Ranked> page, List<Long> starts) {
        String column = selection.sort().isEmpty() ? Count.CLICKS : selection.sort();
        return rows(page, starts, reader.behind(column)).stream()
                .map(row -> row.valueOf(column))
                .toList();
    }

    /** The rows as they were ranked. Their other measures are fetched now, and their clicks are not read again. */
    List<Row> rankedRows(
            List<Ranking.Ranked> page, List<Long> starts, Optional<OffsetDateTime> window, boolean isPartial) {
        List<List<Total>> totals = reader.rows(fieldsOf(page), starts, measure -> measure > 0);
        IntStream.range(0, page.size())
                .forEach(i -> totals.get(i).set(0, new Total.Clicks(page.get(i).clicks())));
        return rowsOf(page, totals, window, isPartial);
    }

    List<Row> rows(List<Ranking.Ranked> page, List<Long> starts, IntPredicate measures) {
        return rowsOf(page, reader.rows(fieldsOf(page), starts, measures), Optional.empty(), false);
    }

    static List<String> fieldsOf(List<Ranking.Ranked> page) {
        return page.stream().map(Ranking.Ranked::field).toList();
    }

    private List<Row> rowsOf(
            List<Ranking.Ranked> page, List<List<Total>> totals, Optional<OffsetDateTime> window, boolean isPartial) {
        return IntStream.range(0, page.size())
                .mapToObj(
                        i -> Row.of(count, window, Values.key(count, page.get(i).field()), totals.get(i), isPartial))
                .toList();
    }

    private List<Long> existing(TimeSpan span) {
        long end = Math.min(span.to(), StoredCount.newestWindow(store, count).orElse(Long.MIN_VALUE) + 1);
        if (end <= span.from()) {
            return List.of();
        } else if (!span.hasStart()
                || (end - span.from()) / count.window().toSeconds()
                        >= Math.min(MOST_WINDOWS_ASKED, 10 * storedWindows())) {
            return StoredCount.windowsOf(count.name(), store).stream()
                    .filter(span::contains)
                    .toList();
        }
        LongStream asked = LongStream.iterate(span.from(), start -> start < end, windows::after);
        return Reads.existing(store, HashNames.windows(count), asked.boxed().toList());
    }

    private long storedWindows() {
        return Reads.number(store, HashNames.INVENTORY, HashNames.windows(count));
    }
}
