package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a count's rows. */
public final class RowPrinter {
    private static final int ALIGNED_TOGETHER = 10_000;
    private static final int DIGITS_OF_A_RATIO = 4;

    private final Count count;
    private final boolean hasWindows;
    private boolean hasPartialRows;

    public RowPrinter(Count count, boolean isTotal) {
        this.count = count;
        this.hasWindows = count.isWindowed() && !isTotal;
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
        int keyColumns = count.by().size() + (hasWindows ? 1 : 0);
        TextTable table = new TextTable(column -> column >= keyColumns).add(headerForPeople());
        rows.visit(row -> {
            hasPartialRows |= row.isPartial();
            List<String> cells = keyCells(row, value -> value);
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
        String header =
                header("sum", "distinct").stream().map(RowPrinter::csvText).collect(Collectors.joining(","));
        print(
                rows,
                row -> Stream.of(keyCells(row, RowPrinter::csvText), numberCells(row, RowPrinter::exactly, ""))
                        .flatMap(List::stream)
                        .collect(Collectors.joining(",", "\n", "")),
                header,
                "",
                out);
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

    /** If a measure is named {@code clicks}, the count's own clicks are headed {@code lines}. */
    private List<String> header(String sum, String distinct) {
        List<String> measures =
                count.namedMeasures().stream().map(Measure::name).toList();
        List<String> header = new ArrayList<>(hasWindows ? List.of("window") : List.of());
        header.addAll(count.by());
        header.add(measures.contains(Count.CLICKS) ? "lines" : Count.CLICKS);
        header.addAll(count.hasSum() ? List.of(sum) : List.of());
        header.addAll(count.hasDistinct() ? List.of(distinct) : List.of());
        header.addAll(measures);
        return header;
    }

    List<String> headerForPeople() {
        return header("sum of " + count.sum(), "distinct " + count.distinct() + " (estimate)");
    }

    static List<String> keyCells(Row row, UnaryOperator<String> text) {
        List<String> cells = new ArrayList<>();
        row.window().map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format).ifPresent(cells::add);
        row.key().values().stream().map(text).forEach(cells::add);
        return cells;
    }

    static List<String> numbersForPeople(Row row) {
        return numberCells(row, RowPrinter::forPeople, "-");
    }

    private static List<String> numberCells(Row row, Function<Number, String> number, String overZero) {
        List<String> cells = new ArrayList<>();
        cells.add(number.apply(row.clicks()));
        row.sum().map(number).ifPresent(cells::add);
        row.distinct().map(number).ifPresent(cells::add);
        row.measures().values().forEach(value -> cells.add(value.map(number).orElse(overZero)));
        return cells;
    }

    private static String forPeople(Number value) {
        return value instanceof Long whole
                ? SafeText.number(whole)
                : value instanceof Double ratio ? rounded(BigDecimal.valueOf(ratio)) : exactly(value);
    }

    /** Keeps four decimals, or four significant digits of a ratio that is below one. */
    private static String rounded(BigDecimal ratio) {
        return (ratio.abs().compareTo(BigDecimal.ONE) < 0
                        ? ratio.round(new MathContext(DIGITS_OF_A_RATIO))
                        : ratio.setScale(DIGITS_OF_A_RATIO, RoundingMode.HALF_UP))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String exactly(Number value) {
        return (value instanceof Double ratio
                        ? BigDecimal.valueOf(ratio).stripTrailingZeros()
                        : new BigDecimal(value.toString()))
                .toPlainString();
    }

    /** A leading apostrophe keeps a spreadsheet from running a value as a formula. */
    private static String csvText(String value) {
        String shown = SafeText.printable(value);
        String safe =
                shown.matches("(?s)\\s*[=+@\\t-].*") && !shown.matches("-(\\d+(\\.\\d+)?)?") ? "'" + shown : shown;
        return safe.matches("[^\",;\\t]*") ? safe : '"' + safe.replace("\"", "\"\"") + '"';
    }
}
