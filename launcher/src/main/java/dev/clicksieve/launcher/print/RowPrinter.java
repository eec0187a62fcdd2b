package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowCells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

/** Prints a count's rows. */
public final class RowPrinter {
    private static final int ALIGNED_TOGETHER = 10_000;
    private static final int DIGITS_OF_A_RATIO = 4;

    private final Count count;
    private final RowCells columns;
    private boolean hasPartialRows;

    public RowPrinter(Count count, boolean isTotal) {
        this.count = count;
        this.columns = new RowCells(count, isTotal);
    }

    /** Rows are given one at a time, so that a count of any size can be printed. */
    public interface Rows {
        void visit(Predicate<Row> visitor);
    }

    /** Whether any row that has been printed is partial. */
    public boolean hasPartialRows() {
        return hasPartialRows;
    }

    public void table(Rows rows, PrintWriter out) {

        TextTable table = new TextTable(column -> column >= columns.keyColumns()).add(headerForPeople());
        rows.visit(row -> {
            hasPartialRows |= row.isPartial();
            List<String> cells = RowCells.keyCells(row, value -> value);
            cells.addAll(numbersForPeople(row));
            cells.addAll(row.isPartial() ? List.of("(partial)") : List.of());
            if (table.add(cells).size() == ALIGNED_TOGETHER) {
                table.print(out);
            }
            return true;
        });
        table.print(out);
    }

    public void csv(Rows rows, PrintWriter out) {
        print(rows, row -> "\n" + RowCells.csvLine(row), columns.csvHeader(), "", out);
        out.println();
    }

    public void json(Rows rows, PrintWriter out) {
        print(rows, row -> JsonPrinter.text(row.json()), "[", ",", out);
        out.println("]");
    }

    /** Prints nothing until the first row is known to be readable, so that an error is not mixed with results. */
    private void print(Rows rows, Function<Row, String> text, String opening, String separator, PrintWriter out) {
        AtomicBoolean hasBegun = new AtomicBoolean();
        rows.visit(row -> {
            out.print((hasBegun.getAndSet(true) ? separator : opening) + text.apply(row));
            hasPartialRows |= row.isPartial();
            return true;
        });
        out.print(hasBegun.get() ? "" : opening);
    }

    List<String> headerForPeople() {
        return columns.header("sum of " + count.sum(), "distinct " + count.distinct() + " (estimate)");
    }

    static List<String> numbersForPeople(Row row) {
        return RowCells.numberCells(row, RowPrinter::forPeople, "-");
    }

    private static String forPeople(Number value) {
        return value instanceof Long whole
                ? SafeText.number(whole)
                : value instanceof Double ratio ? rounded(BigDecimal.valueOf(ratio)) : RowCells.exactly(value);
    }

    /** Keeps four decimals, or four significant digits of a ratio that is below one. */
    private static String rounded(BigDecimal ratio) {
        return (ratio.abs().compareTo(BigDecimal.ONE) < 0
                        ? ratio.round(new MathContext(DIGITS_OF_A_RATIO))
                        : ratio.setScale(DIGITS_OF_A_RATIO, RoundingMode.HALF_UP))
                .stripTrailingZeros()
                .toPlainString();
    }
}
