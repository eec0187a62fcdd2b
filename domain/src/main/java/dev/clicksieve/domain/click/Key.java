package dev.clicksieve.domain.click;

import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joins the values of several fields into one key, for one click after another. */
public final class Key {
    /** Never part of UTF-8, so no value can pass for two. */
    private static final byte JOINT = (byte) 0xFF;

    private final Column[] columns;
    private byte[] joined = new byte[64];

    public Key(Clicks clicks, List<String> fields) {
        columns = fields.stream().map(clicks::column).toArray(Column[]::new);
    }

    /** The number of this click's key in the dictionary, to which it is added if it is new. */
    public int addTo(Dictionary keys, int row) {
        if (columns.length == 1) {
            return keys.add(columns[0].text(), columns[0].start(row), columns[0].end(row));
        }
        int length = 0;
        for (Column column : columns) {
            int bytes = column.end(row) - column.start(row);
            if (length + bytes >= joined.length) {
                joined = Arrays.copyOf(joined, 2 * (length + bytes));
            }
            System.arraycopy(column.text(), column.start(row), joined, length, bytes);
            length += bytes;
            joined[length++] = JOINT;
        }
        return keys.add(joined, 0, Math.max(0, length - 1));
    }

    public boolean lacksValue(int row) {
        for (Column column : columns) {
            if (column.isMissing(row)) {
                return true;
            }
        }
        return false;
    }

    /** The values that a key of so many fields was made from. */
    public static List<String> split(byte[] key, int fields) {
        List<String> values = new ArrayList<>(fields);
        for (int from = 0; values.size() < fields; ) {
            int to = Bytes.find(key, from, key.length, JOINT);
            values.add(Bytes.string(key, from, to));
            from = to + 1;
        }
        return values;
    }
}
