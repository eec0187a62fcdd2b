package dev.clicksieve.storage.query;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.Values;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the keys with the highest or lowest scores, of all keys or for each value of one {@code by} field, in bounded memory. */
final class Ranking implements AutoCloseable {
    /**
     * A key without a score, as under a ratio over zero, comes last.
     *
     * @param numbers those of a row that a {@link Rollup} has made, as text so that their scale outlasts a sort on disk
     */
    record Ranked(
            String group,
            String field,
            long clicks,
            @Nullable BigDecimal score,
            List<String> numbers) {}

    private final Count count;
    private final int groupField;
    private final DiskSort<Ranked> sort;

    /** Goes by the selection's top and direction, and by this field for its per. */
    Ranking(Count count, Selection selection, String per) {
        this.count = count;
        this.sort = new DiskSort<>(
                Ranked.class,
                bestFirst(selection.isAscending()),
                row -> row.field.length() + 30 * row.numbers.size(),
                sorted -> bestOf(sorted, selection.top()));
        this.groupField = per.isEmpty() ? -1 : Case.indexOf(count.by(), per);
    }

    /** Keys without a score are ranked by their clicks alone. */
    void add(String field, long clicks, @Nullable BigDecimal score) {
        add(field, clicks, score, List.of());
    }

    void add(String field, long clicks, @Nullable BigDecimal score, List<String> numbers) {
        sort.add(new Ranked(
                groupField < 0 ? "" : Values.key(count, field).get(groupField), field, clicks, score, numbers));
    }

    /** Returns the keys by the value of {@code per}, and then with the best first. It can be called once. */
    Iterable<List<Ranked>> pages(int size) {
        return sort.pages(size);
    }

    /** Returns at most so many keys, after leaving some out. It can be called once, in place of {@link #pages}. */
    List<Ranked> page(int skipped, int most) {
        Iterator<Ranked> all = sort.sorted();
        Iterators.advance(all, skipped);
        return Lists.newArrayList(Iterators.limit(all, most));
    }

    @Override
    public void close() {
        sort.close();
    }

    private static Comparator<Ranked> bestFirst(boolean isAscending) {
        Comparator<BigDecimal> scores = isAscending ? Comparator.naturalOrder() : Comparator.reverseOrder();
        return Comparator.comparing(Ranked::group)
                .thenComparing(Ranked::score, Comparator.nullsLast(scores))
                .thenComparingLong(row -> isAscending ? row.clicks : -row.clicks)
                .thenComparing(Ranked::field);
    }

    private static Iterator<Ranked> bestOf(Iterator<Ranked> sorted, int most) {
        return io.vavr.collection.Iterator.ofAll(sorted).filter(new Predicate<>() {
            private String group = "";
            private long place;

            @Override
            public boolean test(Ranked row) {
                place = row.group().equals(group) ? place + 1 : 1;
                group = row.group();
                return place <= most;
            }
        });
    }
}
