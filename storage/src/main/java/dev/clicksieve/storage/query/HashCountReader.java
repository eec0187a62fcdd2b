package dev.clicksieve.storage.query;

import dev.clicksieve.application.query.CountReader;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowChange;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.hashes.Head;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reads one count.
 *
 * @param zone the pipeline's zone when its windows were stored
 */
public record HashCountReader(Pipeline pipeline, ZoneId zone, TotalsReader reader) implements CountReader {

    /** A reading that takes less than this is repeated if a commit fell into it, so that its rows are of one moment. */
    private static final Duration QUICK = Duration.ofMillis(100);

    @Override
    public void visit(Selection selection, Predicate<Row> visitor) {
        RowSelector selector = new RowSelector(pipeline, zone, selection, reader);
        long start = System.nanoTime();
        List<Row> heldBack = new ArrayList<>();
        var unused = ofOneMoment(start, () -> {
                    heldBack.clear();
                    visitOnce(selector, row -> {
                        heldBack.add(row);
                        if (isQuick(start)) {
                            return true;
                        }
                        boolean wantsMore = heldBack.stream().allMatch(visitor);
                        heldBack.clear();
                        return wantsMore;
                    });
                    return heldBack;
                })
                .stream()
                .allMatch(visitor);
    }

    @Override
    public Summary summary(Selection selection, int series, int skipped, Instant now) {
        Selection upToThePage =
                selection.top(skipped + Math.min(selection.top(), Integer.MAX_VALUE - skipped), selection.per());
        Summarizer summarizer = new Summarizer(new RowSelector(pipeline, zone, upToThePage, reader));
        return ofOneMoment(System.nanoTime(), () -> summarizer.summary(series, skipped, now));
    }

    @Override
    public List<RowChange> changes(Selection selection) {
        if (Rollup.isNeededFor(selection)) {
            throw new IllegalArgumentException("changes cannot be read with by or having");
        }
        return new Summarizer(new RowSelector(pipeline, zone, selection, reader)).changes();
    }

    private <T> T ofOneMoment(long start, Supplier<T> reading) {
        while (true) {
            Optional<Head> before = Head.read(reader.store());
            T result = reading.get();
            if (!isQuick(start) || Head.read(reader.store()).equals(before)) {
                return result;
            }
        }
    }

    private static boolean isQuick(long start) {
        return System.nanoTime() - start < QUICK.toNanos();
    }

    private void visitOnce(RowSelector selector, Predicate<Row> visitor) {
        List<Long> starts = selector.startsIn(selector.span());
        if (selector.selection.isTotal() || !reader.count().isWindowed()) {
            visit(selector, starts, Optional.empty(), selector.isTotalPartial(starts), visitor);
            return;
        }
        TimeSpans partial = reader.partialTimes(zone);
        for (long start : starts) {
            OffsetDateTime window = OffsetDateTime.ofInstant(Instant.ofEpochSecond(start), selector.windows.zone());
            boolean isPartial = partial.overlaps(selector.windows.startingAt(start));
            if (!visit(selector, List.of(start), Optional.of(window), isPartial, visitor)) {
                return;
            }
        }
    }

    private boolean visit(
            RowSelector selector,
            List<Long> starts,
            Optional<OffsetDateTime> window,
            boolean isPartial,
            Predicate<Row> visitor) {
        if (Rollup.isNeededFor(selector.selection)) {
            return new Rollup(selector, starts, window, isPartial).visit(visitor);
        }
        try (Ranking ranking = new Ranking(reader.count(), selector.selection, selector.selection.per())) {
            var unused = selector.rank(starts, ranking);
            for (List<Ranking.Ranked> page : ranking.pages(TotalsReader.KEYS_PER_READ)) {
                if (!selector.rankedRows(page, starts, window, isPartial).stream()
                        .allMatch(visitor)) {
                    return false;
                }
            }
            return true;
        }
    }
}
