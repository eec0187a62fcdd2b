package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Prints a count's rows. */
public final class RowPrinter {
    private static final int ALIGNED_TOGETHER = 10_000;

    private final Count count;
    private final boolean hasWindows;

    public RowPrinter(Count count, boolean isTotal) {
        this.count = count;
        this.hasWindows = count.isWindowed() && !isTotal;
    }

    /** Rows are given one at a time, so that a count of any size can be printed. */
    public interface Rows {
        void visit(Predicate<Row> visitor);
    }

    public void table(Rows rows, PrintWriter out) {
        int keyColumns = count.by().size() + (hasWindows ? 1 : 0);
        TextTable table = new TextTable(column -> column >= keyColumns)
                .add(header("sum of " + count.sum(), "distinct " + count.distinct() + " (estimate)"));
        rows.visit(row -> {
            if (table.add(cells(row, value -> value, SafeText::number)).size() == ALIGNED_TOGETHER) {
                table.print(out);
            }
            return true;
        });
        table.print(out);
    }

    public void csv(Rows rows, PrintWriter out) {
        String header =
                header("sum", "distinct").stream().map(RowPrinter::csvText).collect(Collectors.joining(","));
        print(rows, row -> "\n" + String.join(",", cells(row, RowPrinter::csvText, Long::toString)), header, "", out);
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

    private List<String> header(String sum, String distinct) {
        List<String> header = new ArrayList<>(hasWindows ? List.of("window") : List.of());
        header.addAll(count.by());
        header.add("clicks");
        header.addAll(count.hasSum() ? List.of(sum) : List.of());
        header.addAll(count.hasDistinct() ? List.of(distinct) : List.of());
        return header;
    }

    private static List<String> cells(Row row, UnaryOperator<String> text, LongFunction<String> number) {
        List<String> cells = new ArrayList<>();
        row.window().map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format).ifPresent(cells::add);
        row.key().values().stream().map(text).forEach(cells::add);
        cells.add(number.apply(row.clicks()));
        row.sum().map(BigDecimal::toPlainString).ifPresent(cells::add);
        row.distinct().map(number::apply).ifPresent(cells::add);
        return cells;
    }

    /** A leading apostrophe keeps a spreadsheet from running a value as a formula. */
    private static String csvText(String value) {
        String shown = SafeText.printable(value);
        String safe =
                shown.matches("(?s)\\s*[=+@\\t-].*") && !shown.matches("-(\\d+(\\.\\d+)?)?") ? "'" + shown : shown;
        return safe.matches("[^\",;\\t]*") ? safe : '"' + safe.replace("\"", "\"\"") + '"';
    }
}
