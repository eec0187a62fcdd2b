package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Closings;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.application.text.StatementText;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a count's rows. */
public record RowPrinter(Count count, boolean isTotal, Closings closings) {
    private static final int DIGITS_OF_A_RATIO = 4;

    public RowPrinter(Count count, boolean isTotal) {
        this(count, isTotal, Closings.NONE);
    }

    /** Rows are given one at a time, so that a count of any size can be printed. */
    public interface Rows {
        void visit(Predicate<Row> visitor);
    }

    public void table(Rows rows, PrintWriter out) {
        int keyColumns = new RowText(count, isTotal).keyColumns();
        List<String> header = headerForPeople();
        TextTable table = new TextTable(column -> column >= keyColumns && column < header.size()).add(header);
        rows.visit(row -> {
            List<String> cells = RowText.keyValues(row, value -> value);
            cells.addAll(numbersForPeople(row));
            cells.addAll(row.isPartial() ? List.of("(partial)") : List.of());
            closings.statementOf(row).ifPresent(number -> cells.add("(statement " + number + unbilledOf(row) + ")"));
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
        print(rows, row -> JsonPrinter.text(closings.jsonOf(row)), "[", ",", out);
        out.println("]");
    }

    /** Gives words such as {@code ; unbilled: net -2, spend -0.80}. */
    private String unbilledOf(Row row) {
        return closings.unbilledOf(row)
                .map(difference -> {
                    List<String> header = headerForPeople();
                    List<String> values = StatementText.numberValues(
                                    count, number -> number.doubleValue() == 0 ? "" : forPeople(number))
                            .apply(difference);
                    return IntStream.range(0, values.size())
                            .filter(i -> !values.get(i).isEmpty())
                            .mapToObj(i -> header.get(header.size() - values.size() + i)
                                    + (values.get(i).startsWith("-") ? " " : " +")
                                    + values.get(i))
                            .collect(Collectors.joining(", ", "; unbilled: ", ""));
                })
                .orElse("");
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

    static String forPeople(Number value) {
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
