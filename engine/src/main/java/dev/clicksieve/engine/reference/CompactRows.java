package dev.clicksieve.engine.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.page.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose columns hold each distinct value once, so that a column with few values stays in the processor's cache.
 */
public final class CompactRows implements Containers.MutableRows {
    public final Dictionary keys = new Dictionary();
    private final List<String> columns;
    private final Dictionary[] values;

    /**
     * By column, then by the key's number plus one. Index 0 stands for a key without a row.
     */
    private final int[][] cells;

    private transient @Nullable RowStarts starts;

    CompactRows(List<String> columns) {
        this.columns = List.copyOf(columns);
        this.values = new Dictionary[columns.size()];
        this.cells = new int[columns.size()][16];
        for (int column = 0; column < values.length; column++) {
            values[column] = new Dictionary();
        }
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public boolean add(String key, List<String> row) {
        int number = keys.size();
        boolean isNew = keys.add(key) == number;
        for (int column = 0; column < values.length && isNew; column++) {
            if (number + 1 == cells[column].length) {
                cells[column] = Arrays.copyOf(cells[column], cells[column].length * 3 / 2);
            }
            cells[column][number + 1] = 1 + values[column].add(row.get(column));
        }
        return isNew;
    }

    @Override
    public Optional<List<String>> row(String key) {
        return Optional.of(keys.find(key))
                .filter(number -> number != Dictionary.MISSING)
                .map(number -> IntStream.range(0, values.length)
                        .mapToObj(column -> cell(column, number))
                        .toList());
    }

    /** It is only for a dated table that has all its rows. */
    public synchronized RowStarts starts(String validFrom) {
        starts = starts != null ? starts : new RowStarts(this, Case.indexOf(columns, validFrom));
        return starts;
    }

    String cell(int column, int row) {
        return string(column, cells[column][row + 1]);
    }

    /** About how much memory the table takes. */
    long bytes() {
        return keys.bytes()
                + Arrays.stream(values)
                        .mapToLong(column -> column.bytes() + (long) Integer.BYTES * keys.size())
                        .sum();
    }

    /** Gives each row the number of its value in one column, counted from 1, or 0 if the table has no row for it. */
    public void valuesOf(int column, int[] found, Selection rows, int[] numbers) {
        int[] valueAt = cells[column];
        for (int nth = 0; nth < rows.size; nth++) {
            numbers[rows.rows[nth]] = valueAt[found[rows.rows[nth]] + 1];
        }
    }

    /** The distinct values of a column. Each has the number that {@link #valuesOf} gives, less one. */
    public Dictionary valuesIn(int column) {
        return values[column];
    }

    public String string(int column, int number) {
        return values[column].string(number - 1);
    }
}
