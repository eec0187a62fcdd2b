package dev.clicksieve.engine.operator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.Memo;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each line the key of the row that {@link Periods#rowAt} finds. Each distinct list of starts is read once. */
final class KeysInForce extends TextVector {
    private static final byte[] PREFIX = Periods.PREFIX.getBytes(US_ASCII);

    private final TableRows index;
    private final int column;
    private final TextVector key;
    private final TimeVector time;
    private final int[] cells = new int[Page.CAPACITY];
    private final Memo numbers = new Memo(this::read);
    private final List<Starts> known = new ArrayList<>();
    private @Nullable Object content;

    /** The starts of one key's rows, as numbers and as the digits that their keys have. */
    private static final class Starts {
        final long[] millis;
        final byte[] digits;

        Starts(String cell) {
            millis = Periods.startsIn(cell);
            digits = cell.getBytes(US_ASCII);
        }
    }

    KeysInForce(Page page, TableRows index, String validFrom, TextVector key, TimeVector time) {
        super(page);
        this.index = index;
        this.column = Case.indexOf(index.columns(), validFrom);
        this.key = key;
        this.time = time;
    }

    @Override
    protected void compute(Selection rows) {
        index.load(rows);
        key.load(rows);
        time.load(rows);
        index.valuesOf(column, rows, cells);
        if (!index.content().equals(content)) {
            content = index.content();
            known.clear();
        }
        numbers.follow(index.content(), this);
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            Starts starts = known.get((int) numbers.get(cells[row]));
            int inForce = time.millis[row] == MergeOrder.NO_TIME
                    ? -1
                    : Periods.indexAt(starts.millis, 0, starts.millis.length, time.millis[row]);
            int from = page.append(PREFIX, 0, PREFIX.length);
            if (inForce >= 0) {
                page.append(starts.digits, inForce * Periods.DIGITS, (inForce + 1) * Periods.DIGITS);
                page.append(page.text, key.starts[row], key.ends[row]);
            }
            set(row, from, page.used);
        }
    }

    private long read(int cell) {
        known.add(new Starts(cell == TableRows.NO_VALUE ? "" : index.string(column, cell)));
        return known.size() - 1L;
    }
}
