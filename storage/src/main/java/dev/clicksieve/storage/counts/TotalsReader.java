package dev.clicksieve.storage.counts;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.PartialTimes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Fetches the totals of chosen rows of one count, in few requests of bounded size.
 *
 * @param pace is called before each request
 * @param unrecorded the click times at which the count is partial, though the store does not know it yet
 */
public record TotalsReader(Count count, Store store, Runnable pace, TimeSpans unrecorded) {

    /** A row's sketch may have 16 KiB, so this bounds the memory of one request. */
    public static final int KEYS_PER_READ = 500;

    public static final IntPredicate EVERY_MEASURE = measure -> true;

    /** The window times at which the count is partial, as of now. */
    public TimeSpans partialTimes(ZoneId ofPipeline) {
        Windowing windowing = count.windowing(ofPipeline);
        return new PartialTimes(store).missedBy(count, windowing).plus(unrecorded.map(windowing::windowTimesOf));
    }

    public List<Total> identities() {
        return count.aggregated().stream()
                .map(measure -> measure.aggregate().identity())
                .toList();
    }

    /**
     * The totals of each of at most {@link #KEYS_PER_READ} rows over some windows.
     *
     * @param isWanted is given the index of each of {@link Count#aggregated}; the other totals are those of no clicks
     */
    public List<List<Total>> rows(List<String> fields, List<Long> starts, IntPredicate isWanted) {
        List<Measure.Aggregated> measures = count.aggregated();
        int[] wanted = IntStream.range(0, measures.size()).filter(isWanted).toArray();
        List<byte[]> names = fields.stream().map(Values::of).toList();
        List<List<Total>> rows = new ArrayList<>();
        List<Total> none = identities();
        fields.forEach(field -> rows.add(new ArrayList<>(none)));
        if (fields.isEmpty()) {
            return rows;
        }
        for (List<Long> page : Lists.partition(starts, Math.max(1, KEYS_PER_READ / fields.size()))) {
            pace.run();
            List<Store.Fields> request = new ArrayList<>();
            for (int index : wanted) {
                page.forEach(start ->
                        request.add(new Store.Fields(HashNames.totals(count, measures.get(index), start), names)));
            }
            Iterator<List<List<byte[]>>> byMeasure = Iterators.partition(
                    StoredSketches.get(
                                    request,
                                    nth -> measures.get(wanted[nth / page.size()])
                                                    .aggregate()
                                            instanceof Aggregate.Distinct,
                                    store)
                            .iterator(),
                    page.size());
            for (int index : wanted) {
                addTo(rows, index, measures.get(index).aggregate(), byMeasure.next());
            }
        }
        return rows;
    }

    private static void addTo(List<List<Total>> rows, int measure, Aggregate aggregate, List<List<byte[]>> byWindow) {
        IntStream.range(0, rows.size()).forEach(row -> {
            List<Total> stored = Lists.transform(byWindow, values -> Values.total(aggregate, values.get(row)));
            rows.get(row).set(measure, Total.sum(rows.get(row).get(measure), stored));
        });
    }

    /** The totals of any number of rows together, in one window. */
    public List<Total> sum(List<String> fields, long start) {
        List<Total> sum = identities();
        for (List<String> page : Lists.partition(fields, KEYS_PER_READ)) {
            sum = add(sum, rows(page, List.of(start), EVERY_MEASURE));
        }
        return sum;
    }

    /** Adds some rows to a sum, measure by measure. */
    public static List<Total> add(List<Total> sum, List<List<Total>> rows) {
        return IntStream.range(0, sum.size())
                .mapToObj(measure -> Total.sum(sum.get(measure), Lists.transform(rows, row -> row.get(measure))))
                .toList();
    }

    /** The measures that a column is worked out from. */
    public IntPredicate behind(String column) {
        List<String> names = new ArrayList<>(List.of("", column));
        for (Measure measure : count.measures()) {
            if (measure instanceof Measure.Ratio ratio && ratio.name().equals(column)) {
                names.addAll(List.of(ratio.numerator(), ratio.denominator()));
            }
        }
        return index -> names.contains(count.aggregated().get(index).name());
    }
}
