package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.table.AddressRows;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.AddressVector;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.Vector;
import java.util.List;

/** The row that each line has in one table. The distinct values of a column have numbers, from 1. */
public abstract class TableRows extends Vector {
    /** The value of a line whose key has no row. */
    static final int NO_VALUE = 0;

    /** The number of each line's row, or -1. */
    final int[] found = new int[Page.CAPACITY];

    TableRows(Page page) {
        super(page);
    }

    public final boolean hasRow(int row) {
        return found[row] >= 0;
    }

    abstract List<String> columns();

    /** It is another object once the numbers of values mean something else. */
    abstract Object content();

    abstract void valuesOf(int column, Selection rows, int[] values);

    abstract String string(int column, int value);

    /** Gives a row of a vector the text of a value. */
    void put(int column, int value, TextVector target, int row) {
        target.put(row, string(column, value));
    }

    /** A table of ranges. */
    static final class ByAddress extends TableRows {
        private final AddressVector key;
        private final AddressRows table;

        ByAddress(Page page, AddressVector key, AddressRows table) {
            super(page);
            this.key = key;
            this.table = table;
        }

        @Override
        protected void compute(Selection rows) {
            key.load(rows);
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                found[row] = key.isPresent[row] ? table.rangeOf(key.highs[row], key.lows[row]) : -1;
            }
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
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                values[row] = hasRow(row) ? table.column(column).numberOf(found[row]) + 1 : NO_VALUE;
            }
        }

        @Override
        String string(int column, int value) {
            return table.column(column).value(value - 1);
        }

        @Override
        void put(int column, int value, TextVector target, int row) {
            AddressRows.Column values = table.column(column);
            target.put(row, values.text, values.start(value - 1), values.start(value));
        }
    }
}
