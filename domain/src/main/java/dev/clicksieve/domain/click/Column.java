package dev.clicksieve.domain.click;

import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.text.BulkFinder;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Dictionary;

/** One field's values for a block of clicks, as ranges of one array of UTF-8. */
public final class Column {
    final int[] starts = new int[Lines.CAPACITY];
    final int[] ends = new int[Lines.CAPACITY];
    private byte[] text = new byte[0];

    public byte[] text() {
        return text;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public String string(int row) {
        return Bytes.string(text, starts[row], ends[row]);
    }

    /** Looks up the value of each click that is still in the block, all at once. */
    public void lookUp(Clicks clicks, Dictionary dictionary, BulkFinder finder) {
        finder.find(dictionary, text, starts, ends, clicks.rows, clicks.size);
    }

    /** Whether the value is empty, or the dash that logs write for "none". */
    public boolean isMissing(int row) {
        return starts[row] == ends[row] || (ends[row] - starts[row] == 1 && text[starts[row]] == '-');
    }

    /** Names the array that this block's ranges refer to. */
    public void lieIn(byte[] array) {
        text = array;
    }

    public void set(int row, int from, int to) {
        starts[row] = from;
        ends[row] = to;
    }
}
