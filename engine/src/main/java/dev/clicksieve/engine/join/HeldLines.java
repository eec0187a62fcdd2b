package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.domain.order.MergeOrder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The lines that one join holds of one part, in the order of their rows. */
final class HeldLines<L extends List<HeldLine>> implements Serializable {

    final L lines;
    int[] rows = new int[16];

    /** For each line, the highest key in its slice so far. */
    long[] orders = new long[16];

    long bytes;

    /** So many of the lines have their order for good. */
    private int ordered;

    HeldLines(L empty) {
        this.lines = empty;
    }

    void add(HeldLine line, int row, long order) {
        if (lines.size() == rows.length) {
            rows = Arrays.copyOf(rows, 2 * lines.size());
            orders = Arrays.copyOf(orders, rows.length);
        }
        rows[lines.size()] = row;
        orders[lines.size()] = order;
        lines.add(line);
        bytes += line.bytes();
    }

    /** Gives its order to each line that has none yet. */
    void settle(long order) {
        for (; ordered < lines.size(); ordered++) {
            orders[ordered] = orders[ordered] == MergeOrder.NEVER ? order : orders[ordered];
        }
    }
}
