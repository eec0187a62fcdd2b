package dev.clicksieve.engine.reference;

import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.engine.bytes.Dictionary;

/** Leads from the index row of a key in a dated table straight to the row that {@link Periods#rowAt} finds. */
public final class RowStarts {
    /** By the number of an index row, where its rows begin in the other arrays. They end where those of the next do. */
    private final int[] firsts;

    private final long[] starts;
    private final int[] rows;

    RowStarts(CompactRows table, int validFrom) {
        int keys = table.keys.size();
        firsts = new int[keys + 1];
        starts = new long[keys];
        rows = new int[keys];
        for (int number = 0, used = 0; number < keys; firsts[++number] = used) {
            String key = table.keys.string(number);
            for (long start : Periods.isOfRow(key) ? new long[0] : Periods.startsIn(table.cell(validFrom, number))) {
                starts[used] = start;
                rows[used++] = table.keys.find(Periods.keyOf(key, start));
            }
        }
    }

    public int rowAt(int indexRow, long millis) {
        int inForce = Periods.indexAt(starts, firsts[indexRow], firsts[indexRow + 1], millis);
        return inForce < firsts[indexRow] ? Dictionary.MISSING : rows[inForce];
    }
}
