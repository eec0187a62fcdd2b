package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.bytes.BulkFinder;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.reference.CompactRows;
import dev.clicksieve.engine.reference.RowStarts;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.Memo;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.List;

/** The rows of a table that lies whole in compact rows. */
abstract class HeldRows extends TableRows {
    final CompactRows table;

    private HeldRows(Page page, CompactRows table) {
        super(page);
        this.table = table;
    }

    @Override
    List<String> columns() {
        return table.columns();
    }

    @Override
    Object content() {
        return table;
    }

    @Override
    void valuesOf(int column, Selection rows, int[] values) {
        table.valuesOf(column, found, rows, values);
    }

    @Override
    String string(int column, int value) {
        return table.string(column, value);
    }

    @Override
    void put(int column, int value, TextVector target, int row) {
        Dictionary values = table.valuesIn(column);
        target.put(row, values.text(), values.start(value - 1), values.end(value - 1));
    }

    static final class ByText extends HeldRows {
        private final TextVector key;
        private final BulkFinder finder = new BulkFinder(Page.CAPACITY);

        ByText(Page page, TextVector key, CompactRows table) {
            super(page, table);
            this.key = key;
        }

        @Override
        protected void compute(Selection rows) {
            key.load(rows);
            finder.find(table.keys, page.text, key.starts, key.ends, rows.rows, rows.size);
            for (int nth = 0; nth < rows.size; nth++) {
                found[rows.rows[nth]] = finder.idOf(rows.rows[nth]);
            }
        }
    }

    /** Finds each distinct key once, as where one table is keyed on a column of another. */
    static final class ByCode extends HeldRows {
        private final CodeVector key;
        private final Memo numbers = new Memo(this::find);

        ByCode(Page page, CodeVector key, CompactRows table) {
            super(page, table);
            this.key = key;
        }

        @Override
        protected void compute(Selection rows) {
            key.load(rows);
            numbers.follow(key.dictionary(), table);
            for (int nth = 0; nth < rows.size; nth++) {
                found[rows.rows[nth]] = (int) numbers.get(key.codes[rows.rows[nth]]);
            }
        }

        private long find(int code) {
            Dictionary keys = key.dictionary();
            return table.keys.find(keys.text(), keys.start(code), keys.end(code));
        }
    }

    /** The rows that {@link KeysInForce} would lead to, without a second search. */
    static final class InForce extends HeldRows {
        private final HeldRows index;
        private final TimeVector time;
        private final RowStarts starts;

        InForce(Page page, HeldRows index, String validFrom, TimeVector time) {
            super(page, index.table);
            this.index = index;
            this.time = time;
            this.starts = table.starts(validFrom);
        }

        @Override
        protected void compute(Selection rows) {
            index.load(rows);
            time.load(rows);
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                boolean mayHaveOne = index.hasRow(row) && time.millis[row] != MergeOrder.NO_TIME;
                found[row] = mayHaveOne ? starts.rowAt(index.found[row], time.millis[row]) : Dictionary.MISSING;
            }
        }
    }
}
