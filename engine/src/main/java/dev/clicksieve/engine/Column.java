package dev.clicksieve.engine;

import java.util.function.IntPredicate;

/** The values of one field for a block of clicks, as ranges of one array of UTF-8. The indexes are the block's rows. */
final class Column {
    final int[] starts = new int[Lines.CAPACITY];
    final int[] ends = new int[Lines.CAPACITY];
    byte[] text = new byte[0];

    String string(int row) {
        return Bytes.string(text, starts[row], ends[row]);
    }

    /** Looks up the values of all clicks that are still in the block. */
    void lookUp(Block block, Dictionary dictionary, BulkFinder finder) {
        finder.find(dictionary, text, starts, ends, block.rows, block.size);
    }

    /** Takes the values of another column for the clicks that pass a test, and is empty for the others. */
    void showWhere(Block block, Column source, IntPredicate isShown) {
        text = source.text;
        for (int nth = 0; nth < block.size; nth++) {
            int row = block.rows[nth];
            starts[row] = source.starts[row];
            ends[row] = isShown.test(row) ? source.ends[row] : starts[row];
        }
    }
}
