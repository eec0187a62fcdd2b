package dev.clicksieve.engine.count;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.bytes.LongNumbers;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.CodeVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The cells that one part has of one count, with their totals. A cell's number comes from a chain of look-ups: that of its
 * window, then that of the pair of this number and its first key's code, and so on.
 */
final class CountCells implements Packed.Cells {
    final Totals[] totals;

    private final String name;
    private final LongNumbers windows = new LongNumbers();
    private final LongNumbers[] pairs;
    private final Dictionary[] keys;
    private int room;
    private int measured;
    private long keyBytes;

    CountCells(Count count, List<Dictionary> keys) {
        this.name = count.name();
        this.keys = keys.toArray(Dictionary[]::new);
        this.pairs = keys.stream().map(unused -> new LongNumbers()).toArray(LongNumbers[]::new);
        this.totals = count.aggregated().stream()
                .map(measure -> Totals.of(measure.aggregate()))
                .toArray(Totals[]::new);
    }

    int numberOfWindow(long start) {
        return windows.numberOf(start);
    }

    /** Turns the number of each row's window into that of its cell, which is added if it is new. */
    void find(Selection rows, List<CodeVector> key, int[] numbers) {
        for (int field = 0; field < pairs.length; field++) {
            LongNumbers ofField = pairs[field];
            int[] codes = key.get(field).codes;
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                numbers[row] = ofField.numberOf((long) numbers[row] << Integer.SIZE | codes[row]);
            }
        }
        for (; measured < size(); measured++) {
            keyBytes += bytesOfKey(measured);
        }
        if (size() > room) {
            room = size() + size() / 2;
            Arrays.stream(totals).forEach(ofMeasure -> ofMeasure.growTo(room));
        }
    }

    @Override
    public long commitSize() {
        long bytes = keyBytes + (long) size() * CommitSize.bytesOfACell(totals.length);
        for (Totals ofMeasure : totals) {
            bytes += ofMeasure.extraBytes();
        }
        return (long) windows.size() * CommitSize.CELLS_PER_WINDOW + bytes / CommitSize.BYTES_PER_CELL;
    }

    void finish() {
        Arrays.stream(totals).forEach(ofMeasure -> ofMeasure.finish(size()));
    }

    @Override
    public void forEach(BiConsumer<Cell, List<Total>> action) {
        String[][] strings =
                Arrays.stream(keys).map(values -> new String[values.size()]).toArray(String[][]::new);
        for (int cell = 0; cell < size(); cell++) {
            String[] key = new String[keys.length];
            int number = cell;
            for (int field = keys.length - 1; field >= 0; field--) {
                int code = (int) pairs[field].value(number);
                strings[field][code] = strings[field][code] == null ? keys[field].string(code) : strings[field][code];
                key[field] = strings[field][code];
                number = (int) (pairs[field].value(number) >>> Integer.SIZE);
            }
            Total[] ofCell = new Total[totals.length];
            for (int measure = 0; measure < totals.length; measure++) {
                ofCell[measure] = totals[measure].total(cell);
            }
            action.accept(new Cell(name, windows.value(number), List.of(key)), List.of(ofCell));
        }
    }

    private int size() {
        return pairs.length == 0 ? windows.size() : pairs[pairs.length - 1].size();
    }

    private long bytesOfKey(int cell) {
        long bytes = 0;
        for (int field = keys.length - 1, number = cell; field >= 0; field--) {
            long pair = pairs[field].value(number);
            bytes += keys[field].end((int) pair) - keys[field].start((int) pair);
            number = (int) (pair >>> Integer.SIZE);
        }
        return bytes;
    }
}
