package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.text.RowText;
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
public record RowPrinter(Count count, boolean isTotal) {
    private static final int DIGITS_OF_A_RATIO = 4;

    /** Rows are given one at a time, so that a count of any size can be printed. */
    public interface Rows {
        void visit(Predicate<Row> visitor);
    }

    public void table(Rows rows, PrintWriter out) {
        int keyColumns = new RowText(count, isTotal).keyColumns();
        TextTable table = new TextTable(column -> column >= keyColumns).add(headerForPeople());
        rows.visit(row -> {
            List<String> cells = RowText.keyValues(row, value -> value);
            cells.addAll(numbersForPeople(row));
            cells.addAll(row.isPartial() ? List.of("(partial)") : List.of());
            if (table.add(cells).isFull()) {
                table.print(out);
            }
            return true;
        });
        table.print(out);
    }

    public void csv(Rows rows, PrintWriter out) {
        print(rows, row -> "\n" + RowText.csvLine(row), new RowText(count, isTotal).csvHeader(), "", out);
        out.println();
    }

    public void json(Rows rows, PrintWriter out) {
        print(rows, row -> JsonPrinter.text(row.json()), "[", ",", out);
        out.println("]");
    }

    /** Prints nothing until the first row is known to be readable, so that an error is not mixed with results. */
    private static void print(
            Rows rows, Function<Row, String> text, String opening, String separator, PrintWriter out) {
        AtomicBoolean hasBegun = new AtomicBoolean();
        rows.visit(row -> {
            out.print((hasBegun.getAndSet(true) ? separator : opening) + text.apply(row));

            return true;
        });
        out.print(hasBegun.get() ? "" : opening);
    }

    List<String> headerForPeople() {
        return new RowText(count, isTotal)
                .header("sum of " + count.sum(), "distinct " + count.distinct() + " (estimate)");
    }

    static List<String> numbersForPeople(Row row) {
        return RowText.numberValues(row, RowPrinter::forPeople, "-");
    }

    private static String forPeople(Number value) {
        return value instanceof Long whole
                ? SafeText.number(whole)
                : value instanceof Double ratio ? rounded(BigDecimal.valueOf(ratio)) : RowText.exactly(value);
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
