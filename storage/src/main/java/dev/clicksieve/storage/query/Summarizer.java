package dev.clicksieve.storage.query;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowChange;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.counts.WindowSummary;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Works out a {@link Summary} of the chosen rows of a count, and how they differ from those of the windows before. */
record Summarizer(RowSelector selector) {

    /** No more windows than this are stepped through to find the span before a range. */
    private static final int MOST_WINDOWS_COMPARED = 100_000;

    /**
     * The best rows, and what is known of all rows from finding them.
     *
     * @param seriesIn gives the first of the rows in some windows
     */
    private record Leaders(KeyTotals.Scan scan, List<Row> rows, Function<List<Long>, List<Row>> seriesIn) {}

    Summary summary(int series, int skipped, Instant now) {
        List<Long> starts = selector.startsIn(selector.span());
        boolean isPartial = selector.isTotalPartial(starts);
        if (!Rollup.isNeededFor(selector.selection)) {
            return withTrend(leadersOf(starts, series, skipped, isPartial), starts, isPartial, now);
        }
        Rollup rollup = new Rollup(selector, starts, Optional.empty(), isPartial);
        Rollup.Page page = rollup.page(skipped, Summary.MOST_ROWS);
        if (!selector.selection.having().isEmpty()) {
            return new Summary(
                    selector.span(), page.scan().keys(), page.rows(), rowOf(page.total(), isPartial), List.of());
        }
        List<Row> drawn = page.rows().stream().limit(series).toList();
        return withTrend(
                new Leaders(page.scan(), page.rows(), windows -> rollup.rowsIn(windows, drawn)),
                starts,
                isPartial,
                now);
    }

    private Leaders leadersOf(List<Long> starts, int series, int skipped, boolean isPartial) {
        try (Ranking ranking = new Ranking(selector.count, selector.selection, selector.selection.per())) {
            KeyTotals.Scan scan = selector.rank(starts, ranking);
            List<Ranking.Ranked> top = ranking.page(skipped, Summary.MOST_ROWS);
            List<Ranking.Ranked> drawn = top.stream().limit(series).toList();
            IntPredicate sortMeasures = selector.reader.behind(selector.selection.sort());
            return new Leaders(
                    scan,
                    selector.rankedRows(top, starts, Optional.empty(), isPartial),
                    windows -> selector.rows(drawn, windows, sortMeasures));
        }
    }

    private Summary withTrend(Leaders leaders, List<Long> starts, boolean isPartial, Instant now) {
        Map<Long, WindowSummary> summaries = selector.summaries(starts);
        IntFunction<List<Total>> totalsOfWindow = index ->
                totalsOf(starts.get(index), leaders.scan.clicksByWindow().get(index), summaries);
        List<Total> all = selector.count.isWindowed() ? selector.reader.identities() : totalsOfWindow.apply(0);
        List<Summary.Point> trend = new ArrayList<>();
        int next = 0;
        for (TimeSpan bucket : bucketsOf(starts, now)) {
            int first = next;
            List<Total> ofBucket = selector.reader.identities();
            for (; next < starts.size() && bucket.contains(starts.get(next)); next++) {
                ofBucket = Total.plusEach(ofBucket, totalsOfWindow.apply(next));
            }
            all = Total.plusEach(all, ofBucket);
            trend.add(new Summary.Point(
                    bucket, rowOf(ofBucket, false), leaders.seriesIn.apply(starts.subList(first, next))));
        }
        return new Summary(selector.span(), leaders.scan.keys(), leaders.rows, rowOf(all, isPartial), trend);
    }

    List<RowChange> changes() {
        List<Long> after = selector.startsIn(selector.span());
        List<Long> before = selector.startsIn(spanBefore(selector.span()));
        try (Ranking ranking = new Ranking(selector.count, selector.selection, "")) {
            var unused = selector.forEachPage(
                    Stream.concat(before.stream(), after.stream()).toList(), page -> {
                        Iterator<Optional<BigDecimal>> earlier =
                                selector.scoresOf(page, before).iterator();
                        Iterator<Optional<BigDecimal>> later =
                                selector.scoresOf(page, after).iterator();
                        for (Ranking.Ranked row : page) {
                            BigDecimal was = earlier.next().orElse(BigDecimal.ZERO);
                            BigDecimal change = later.next()
                                    .orElse(BigDecimal.ZERO)
                                    .subtract(was)
                                    .abs();
                            if (change.signum() > 0) {
                                ranking.add(row.field(), row.clicks(), change);
                            }
                        }
                    });
            List<Ranking.Ranked> top = ranking.page(0, Summary.MOST_ROWS);
            Iterator<Row> earlier =
                    selector.rows(top, before, TotalsReader.EVERY_MEASURE).iterator();
            return selector.rows(top, after, TotalsReader.EVERY_MEASURE).stream()
                    .map(row -> new RowChange(selector.count.name(), Optional.of(earlier.next()), Optional.of(row)))
                    .toList();
        }
    }

    /** As many windows as a span has, right before it. */
    private TimeSpan spanBefore(TimeSpan span) {
        long windows = LongStream.iterate(span.from(), start -> start < span.to(), selector.windows::after)
                .limit(MOST_WINDOWS_COMPARED)
                .count();
        LongStream backwards = LongStream.iterate(span.from(), start -> selector.windows.startOf(start - 1));
        return new TimeSpan(backwards.skip(windows).findFirst().orElseThrow(), span.from());
    }

    /**
     * The trend begins with the first stored window. It goes on to the present if the range does, to show a silence.
     */
    private List<TimeSpan> bucketsOf(List<Long> starts, Instant now) {
        if (starts.isEmpty() || !selector.count.isWindowed()) {
            return List.of();
        }
        long end = selector.span().hasEnd() ? Math.min(selector.span().to(), now.getEpochSecond()) : Long.MIN_VALUE;
        return selector.windows.buckets(new TimeSpan(starts.get(0), Math.max(end, starts.get(starts.size() - 1) + 1)));
    }

    private List<Total> totalsOf(long start, long clicks, Map<Long, WindowSummary> summaries) {
        if (selector.count.aggregated().size() == 1) {
            return List.of(new Total.Clicks(clicks));
        } else if (summaries.containsKey(start)) {
            return summaries.get(start).totalsOf(selector.count, start);
        }
        List<Total> sum = new ArrayList<>(selector.reader.identities());
        var unused = selector.forEachPage(
                List.of(start),
                page -> Collections.copy(
                        sum, Total.plusEach(sum, selector.reader.sum(RowSelector.fieldsOf(page), start))));
        return sum;
    }

    private Row rowOf(List<Total> totals, boolean isPartial) {
        return Row.of(selector.count, Optional.empty(), List.of(), totals, isPartial);
    }
}
