package dev.clicksieve.domain.table;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.domain.text.Case;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Takes the rows of one version of a table with {@link Periods}, and gives what is worked out from all of them. */
public final class PeriodIndex {
    private final List<String> columns;
    private final int keyColumn;
    private final int startColumn;

    /** A digest of each row, by its key and its start. */
    private final Map<String, NavigableMap<Long, Long>> digests = new HashMap<>();

    public PeriodIndex(Table table, List<String> columns) {
        this.columns = columns;
        this.keyColumn = Case.indexOf(columns, table.key());
        this.startColumn = Case.indexOf(columns, table.validFrom());
    }

    public void add(String keyOfRow, List<String> values) {
        String key = Periods.ownKeyIn(keyOfRow);
        long digest = digestOf(List.of(key));
        for (int column = 0; column < values.size(); column++) {
            if (column != keyColumn
                    && column != startColumn
                    && !values.get(column).isEmpty()) {
                digest += digestOf(List.of(key, Case.fold(columns.get(column)), values.get(column)));
            }
        }
        digests.computeIfAbsent(key, unused -> new TreeMap<>()).put(Periods.startIn(keyOfRow), digest);
    }

    /** The index row of each key. */
    public Stream<Map.Entry<String, List<String>>> indexRows() {
        return digests.entrySet().stream().map(ofKey -> {
            List<String> values = new ArrayList<>(Collections.nCopies(columns.size(), ""));
            values.set(startColumn, Periods.cellOf(ofKey.getValue().keySet()));
            return Map.entry(ofKey.getKey(), values);
        });
    }

    public RowsInForce rowsInForce() {
        NavigableMap<Long, Long> steps = new TreeMap<>();
        for (NavigableMap<Long, Long> ofKey : digests.values()) {
            long before = 0;
            for (Map.Entry<Long, Long> row : ofKey.entrySet()) {
                steps.merge(row.getKey(), row.getValue() - before, Long::sum);
                before = row.getValue();
            }
        }
        return new RowsInForce(List.copyOf(steps.keySet()), List.copyOf(steps.values()));
    }

    private static long digestOf(List<String> texts) {
        return Hashing.komihash5_0().hashToLong(texts, (all, sink) -> all.forEach(sink::putString));
    }
}
