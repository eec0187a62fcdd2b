package dev.clicksieve.storage.query;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.Values;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the chosen rows of some windows up by fewer fields, and keeps those whose numbers pass. Only keys and finished
 * numbers are sorted on disk, so one page of sketches is in memory at a time.
 */
final class Rollup {
    private static final Comparator<Member> BY_GROUP = Comparator.comparing(Member::group);

    private final RowSelector selector;
    private final Selection selection;
    private final Count shown;
    private final List<Long> starts;
    private final Optional<OffsetDateTime> window;
    private final boolean isPartial;

    /** Of the rows that have passed so far. */
    private long passed;

    private List<Total> total;

    /** Merging the sketches of every row takes long, so it is done only where the total is shown. */
    private boolean needsTotal;

    /**
     * Some of the rows that pass.
     *
     * @param scan has the number of all that pass, and the clicks of the stored rows whether or not they do
     * @param total of all that pass, if the selection has a test
     */
    record Page(List<Row> rows, KeyTotals.Scan scan, List<Total> total) {}

    /** The field of a stored row, and that of the row which it adds to. */
    record Member(String group, String field) {}

    Rollup(RowSelector selector, List<Long> starts, Optional<OffsetDateTime> window, boolean isPartial) {
        this.selector = selector;
        this.selection = selector.selection;
        this.shown = selection.shown(selector.count);
        this.starts = starts;
        this.window = window;
        this.isPartial = isPartial;
        this.total = selector.reader.identities();
    }

    static boolean isNeededFor(Selection selection) {
        return !selection.by().isEmpty() || !selection.having().isEmpty();
    }

    /** Returns false once the visitor has. It can be called once, and so can {@link #page} instead. */
    boolean visit(Predicate<Row> visitor) {
        try (Ranking ranking = new Ranking(shown, selection, selection.per())) {
            var unused = rank(ranking);
            for (List<Ranking.Ranked> page : ranking.pages(TotalsReader.KEYS_PER_READ)) {
                if (!page.stream().map(this::rowOf).allMatch(visitor)) {
                    return false;
                }
            }
            return true;
        }
    }

    Page page(int skipped, int most) {
        needsTotal = !selection.having().isEmpty();
        try (Ranking ranking = new Ranking(shown, selection, selection.per())) {
            List<Long> clicksByWindow = rank(ranking).clicksByWindow();
            return new Page(
                    ranking.page(skipped, most).stream().map(this::rowOf).toList(),
                    new KeyTotals.Scan(passed, clicksByWindow),
                    total);
        }
    }

    /** The same few rows in other windows. Only the column that they are sorted by is filled. */
    List<Row> rowsIn(List<Long> windows, List<Row> few) {
        Map<String, List<Total>> sums = new LinkedHashMap<>();
        few.forEach(
                row -> sums.put(FieldValues.keyText(List.copyOf(row.key().values())), selector.reader.identities()));
        IntPredicate measures = selector.reader.behind(selection.sort());
        var unused = selector.forEachPage(windows, page -> {
            Map<String, List<String>> members =
                    RowSelector.fieldsOf(page).stream().collect(Collectors.groupingBy(this::groupOf));
            sums.replaceAll((group, sum) -> TotalsReader.add(
                    sum, selector.reader.rows(members.getOrDefault(group, List.of()), windows, measures)));
        });
        return sums.entrySet().stream()
                .map(sum -> Row.of(shown, window, Values.key(shown, sum.getKey()), sum.getValue(), false))
                .toList();
    }

    private KeyTotals.Scan rank(Ranking ranking) {
        try (DiskSort<Member> members =
                new DiskSort<>(Member.class, BY_GROUP, member -> member.group.length() + member.field.length())) {
            KeyTotals.Scan scan = selector.forEachPage(
                    starts, page -> page.forEach(row -> members.add(new Member(groupOf(row.field()), row.field()))));
            addUp(members, ranking);
            return scan;
        }
    }

    private String groupOf(String field) {
        List<String> key = Values.key(selector.count, field);
        return FieldValues.keyText(shown.by().stream()
                .map(name -> key.get(selector.count.by().indexOf(name)))
                .toList());
    }

    /** A group may span pages, so it is ranked once the next one begins. */
    private void addUp(DiskSort<Member> members, Ranking ranking) {
        String group = null;
        List<Total> sum = List.of();
        for (List<Member> page : members.pages(TotalsReader.KEYS_PER_READ)) {
            List<List<Total>> totals =
                    selector.reader.rows(page.stream().map(Member::field).toList(), starts, TotalsReader.EVERY_MEASURE);
            for (int from = 0, to = 0; from < page.size(); from = to) {
                String next = page.get(from).group;
                while (to < page.size() && page.get(to).group.equals(next)) {
                    to++;
                }
                if (!next.equals(group)) {
                    rank(group, sum, ranking);
                    group = next;
                    sum = selector.reader.identities();
                }
                sum = TotalsReader.add(sum, totals.subList(from, to));
            }
        }
        rank(group, sum, ranking);
    }

    private void rank(@Nullable String group, List<Total> totals, Ranking ranking) {
        if (group == null) {
            return;
        }
        Row row = Row.of(shown, window, Values.key(shown, group), totals, isPartial);
        if (selection.having().stream().allMatch(test -> test.holdsFor(row))) {
            passed++;
            total = needsTotal ? Total.plusEach(total, totals) : total;
            ranking.add(
                    group,
                    row.clicks(),
                    selection.sort().isEmpty()
                            ? null
                            : row.valueOf(selection.sort()).orElse(null),
                    totals.stream().map(one -> one.number().toString()).toList());
        }
    }

    private Row rowOf(Ranking.Ranked ranked) {
        List<String> texts = ranked.numbers();
        List<Measure.Aggregated> measures = shown.aggregated();
        List<Number> numbers = IntStream.range(0, texts.size())
                .<Number>mapToObj(i -> measures.get(i).aggregate() instanceof Aggregate.Sum
                        ? new BigDecimal(texts.get(i))
                        : (Number) Long.valueOf(texts.get(i)))
                .toList();
        return Row.ofNumbers(shown, window, Values.key(shown, ranked.field()), numbers, isPartial);
    }
}
