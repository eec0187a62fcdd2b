package dev.clicksieve.domain.table;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.reference.Reference;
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

    /** Finds each click's row, as a place for {@link #fill}. */
    void find(Clicks clicks, Column key, int[] places) {
        for (int nth = 0; nth < clicks.size(); nth++) {
            int row = clicks.row(nth);
            places[nth] = keys.find(key.text(), key.start(row), key.end(row)) + 1;
        }
    }

    void fill(Clicks clicks, int[] places, int column, Column target) {
        Dictionary dictionary = values[column];
        int[] valueAt = cells[column];
        target.lieIn(dictionary.text());
        for (int nth = 0; nth < clicks.size(); nth++) {
            int value = valueAt[places[nth]];
            target.set(clicks.row(nth), dictionary.start(value), dictionary.end(value));
        }
    }
}
