package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.web.UsualAddress;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.bytes.Utf8;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Operation;
import dev.clicksieve.engine.vector.AddressVector;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TextVector;
import java.util.List;

/** The small operators that give text. */
final class Texts {
    private Texts() {}

    static final class OfCodes extends TextVector {
        private final CodeVector input;

        OfCodes(Page page, CodeVector input) {
            super(page);
            this.input = input;
        }

        @Override
        protected void compute(Selection rows) {
            input.load(rows);
            Dictionary values = input.dictionary();
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                put(row, values.text(), values.start(input.codes[row]), values.end(input.codes[row]));
            }
        }
    }

    /** A table has each value once already, so text that nobody needs as a code goes through no dictionary. */
    static final class OfColumn extends TextVector {
        private final TableRows table;
        private final int column;
        private final String ifMissed;
        private final int[] values = new int[Page.CAPACITY];

        OfColumn(Page page, TableRows table, Operation.Cell cell) {
            super(page);
            this.table = table;
            this.column = Case.indexOf(table.columns(), cell.column());
            this.ifMissed = cell.ifMissed();
        }

        @Override
        protected void compute(Selection rows) {
            table.load(rows);
            table.valuesOf(column, rows, values);
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                if (values[row] == TableRows.NO_VALUE) {
                    put(row, ifMissed);
                } else {
                    table.put(column, values[row], this, row);
                }
            }
        }
    }

    static final class OfAddresses extends TextVector {
        private final AddressVector input;

        OfAddresses(Page page, AddressVector input) {
            super(page);
            this.input = input;
        }

        @Override
        protected void compute(Selection rows) {
            input.load(rows);
            page.reserve(page.used + rows.size * UsualAddress.MOST_BYTES);
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                int start = page.used;
                page.used = input.isPresent[row]
                        ? UsualAddress.write(input.highs[row], input.lows[row], page.text, start)
                        : start;
                set(row, start, page.used);
            }
        }
    }

    /** The first input that is present needs no copy. Inputs are joined by the plain function. */
    static final class Combined extends TextVector {
        private final List<TextVector> inputs;
        private final Derivation derivation;

        Combined(Page page, List<TextVector> inputs, Derivation derivation) {
            super(page);
            this.inputs = inputs;
            this.derivation = derivation;
        }

        @Override
        protected void compute(Selection rows) {
            inputs.forEach(input -> input.load(rows));
            rows.forEach(derivation instanceof Derivation.Join ? this::join : this::takeFirstPresent);
        }

        private void join(int row) {
            put(
                    row,
                    derivation.combine(
                            inputs.stream().map(input -> input.string(row)).toList()));
        }

        private void takeFirstPresent(int row) {
            set(row, 0, 0);
            for (int i = inputs.size() - 1; i >= 0; i--) {
                TextVector input = inputs.get(i);
                if (!FieldValues.isMissing(page.text, input.starts[row], input.ends[row])) {
                    set(row, input.starts[row], input.ends[row]);
                }
            }
        }
    }

    /** The input is worked out only for the rows that pass. */
    static final class Where extends TextVector {
        private final TextVector input;
        private final List<FlagVector> conditions;

        Where(Page page, TextVector input, List<FlagVector> conditions) {
            super(page);
            this.input = input;
            this.conditions = conditions;
        }

        @Override
        protected void compute(Selection rows) {
            Selection passing = FlagVector.holding(conditions, rows);
            input.load(passing);
            for (int nth = 0; nth < rows.size; nth++) {
                set(rows.rows[nth], 0, 0);
            }
            for (int nth = 0; nth < passing.size; nth++) {
                int row = passing.rows[nth];
                set(row, input.starts[row], input.ends[row]);
            }
        }
    }

    static final class Normalized extends TextVector {
        private final TextVector input;

        Normalized(Page page, TextVector input) {
            super(page);
            this.input = input;
        }

        @Override
        protected void compute(Selection rows) {
            input.load(rows);
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                if (Utf8.isComposed(page.text, input.starts[row], input.ends[row])) {
                    int start = Bytes.trimStart(page.text, input.starts[row], input.ends[row]);
                    set(row, start, Bytes.trimEnd(page.text, start, input.ends[row]));
                } else {
                    put(row, FieldValues.normalize(input.string(row)));
                }
            }
        }
    }
}
