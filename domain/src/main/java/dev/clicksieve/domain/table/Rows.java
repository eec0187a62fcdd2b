package dev.clicksieve.domain.table;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.BulkFinder;
import dev.clicksieve.domain.text.Dictionary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table in memory. Each column holds every distinct value once, so a narrow column stays in the cache. */
public final class Rows implements Reference {
    private final List<String> columns;
    private final Dictionary keys = new Dictionary();
    private final Dictionary[] values;

    /** By column, then by the key's number plus one. Place 0 stands for a missing key, and holds {@code unknown}. */
    private final int[][] cells;

    public Rows(List<String> columns) {
        this.columns = List.copyOf(columns);
        this.values = new Dictionary[columns.size()];
        this.cells = new int[columns.size()][16];
        for (int column = 0; column < values.length; column++) {
            values[column] = new Dictionary();
            values[column].add(Table.UNKNOWN);
        }
    }

    public List<String> columns() {
        return columns;
    }

    public int size() {
        return keys.size();
    }

    /** Adds a row unless its key has one already. Returns the number of the key's row, from 0. */
    public int add(String key, List<String> row) {
        int before = keys.size();
        int number = keys.add(key);
        for (int column = 0; column < values.length && number == before; column++) {
            if (number + 1 == cells[column].length) {
                cells[column] = Arrays.copyOf(cells[column], cells[column].length * 3 / 2);
            }
            cells[column][number + 1] = values[column].add(row.get(column));
        }
        return number;
    }

    public List<String> row(int number) {
        return IntStream.range(0, values.length)
                .mapToObj(column -> values[column].string(cells[column][number + 1]))
                .toList();
    }

    void find(Clicks clicks, Column key, BulkFinder finder) {
        key.lookUp(clicks, keys, finder);
    }

    /** Gives each click one column of the row that was found for it. */
    void fill(Clicks clicks, BulkFinder found, int column, Column target) {
        Dictionary dictionary = values[column];
        int[] valueAt = cells[column];
        target.lieIn(dictionary.text());
        for (int nth = 0; nth < clicks.size(); nth++) {
            int row = clicks.row(nth);
            target.set(row, valueAt[found.idOf(row) + 1], 0);
        }
        // A loop of its own, so that the reads above, which wait for memory, overlap.
        for (int nth = 0; nth < clicks.size(); nth++) {
            int row = clicks.row(nth);
            int value = target.start(row);
            target.set(row, dictionary.start(value), dictionary.end(value));
        }
    }
}
