package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Operation;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.Memo;
import dev.clicksieve.engine.vector.TextVector;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The operators that give the codes of a dictionary. */
final class Codes {
    private Codes() {}

    /** A vector whose codes somebody else sets. The values are distinct. */
    static CodeVector among(List<String> values, int[] codes, Page page) {
        CodeVector vector = new CodeVector(page, codes, Dictionary.of(values));
        vector.keep();
        return vector;
    }

    static final class OfText extends CodeVector {
        private final TextVector input;

        OfText(Page page, TextVector input) {
            super(page);
            this.input = input;
        }

        @Override
        protected void compute(Selection rows) {
            input.load(rows);
            Dictionary values = dictionary();
            byte[] text = page.text;
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                codes[row] = values.add(text, input.starts[row], input.ends[row]);
            }
        }
    }

    /** Calls a plain function once for each distinct value. */
    static final class Applied extends CodeVector {
        private final CodeVector input;
        private final Memo results;

        Applied(Page page, CodeVector input, UnaryOperator<String> function) {
            super(page);
            this.input = input;
            this.results = new Memo(
                    code -> dictionary().add(function.apply(input.dictionary().string(code))));
        }

        @Override
        protected void compute(Selection rows) {
            input.load(rows);
            results.follow(input.dictionary(), dictionary());
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                codes[row] = (int) results.get(input.codes[row]);
            }
        }
    }

    /** The input is worked out only for the rows that pass. */
    static final class Where extends CodeVector {
        private final CodeVector input;
        private final List<FlagVector> conditions;
        private final Memo results;

        Where(Page page, CodeVector input, List<FlagVector> conditions) {
            super(page);
            this.input = input;
            this.conditions = conditions;
            this.results = new Memo(code -> dictionary().add(input.dictionary().string(code)));
        }

        @Override
        protected void compute(Selection rows) {
            Selection passing = FlagVector.holding(conditions, rows);
            input.load(passing);
            results.follow(input.dictionary(), dictionary());
            int empty = dictionary().add("");
            for (int nth = 0; nth < rows.size; nth++) {
                codes[rows.rows[nth]] = empty;
            }
            for (int nth = 0; nth < passing.size; nth++) {
                int row = passing.rows[nth];
                codes[row] = (int) results.get(input.codes[row]);
            }
        }
    }

    /** One column of each line's row in a table. */
    static final class OfColumn extends CodeVector {
        private final TableRows table;
        private final int column;
        private final int[] values = new int[Page.CAPACITY];
        private final Memo results;

        OfColumn(Page page, TableRows table, Operation.Cell cell) {
            super(page);
            this.table = table;
            this.column = Case.indexOf(table.columns(), cell.column());
            this.results = new Memo(value ->
                    dictionary().add(value == TableRows.NO_VALUE ? cell.ifMissed() : table.string(column, value)));
        }

        @Override
        protected void compute(Selection rows) {
            table.load(rows);
            table.valuesOf(column, rows, values);
            results.follow(table.content(), dictionary());
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                codes[row] = (int) results.get(values[row]);
            }
        }
    }

    /** A field of each row's partner. No row has one before its join has released it. */
    static final class OfPartner extends CodeVector {
        private final Operation.OfPartner field;
        private final Function<Pairing, Optional<String>> reader;

        OfPartner(Page page, Operation.OfPartner field) {
            super(page);
            this.field = field;
            this.reader = Pairing.readerOf(field.field());
        }

        @Override
        protected void compute(Selection rows) {
            int missed = dictionary().add(field.ifMissed());
            boolean isJoined = page.joinsPassed() > field.join();
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                String value = isJoined
                        ? reader.apply(page.released.get(row).pairings().get(field.join()))
                                .orElse(null)
                        : null;
                codes[row] = value == null ? missed : dictionary().add(value);
            }
        }
    }
}
