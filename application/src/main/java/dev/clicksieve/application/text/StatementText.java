package dev.clicksieve.application.text;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementLine;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lines of a statement as text, for a table, for CSV or for JSON. */
public record StatementText(StatementStore.Lines lines, Selection selection) {
    /** The count with the columns that are printed. */
    public Count count() {
        Count whole = lines.statement().count();
        return selection.isTotal() ? Statement.inTotal(whole) : whole;
    }

    /** Prepares to write the numbers of rows. A correction has the same columns, and is blank in those that it lacks. */
    public static Function<Row, List<String>> numberValues(Count count, Function<Number, String> number) {
        List<Function<Row, Optional<? extends Number>>> columns = new ArrayList<>();
        columns.add(row -> Optional.of(row.clicks()));
        columns.addAll(count.hasSum() ? List.of(Row::sum) : List.of());
        columns.addAll(count.hasDistinct() ? List.of(Row::distinct) : List.of());
        count.namedMeasures()
                .forEach(measure -> columns.add(row -> row.measures().getOrDefault(measure.name(), Optional.empty())));
        return row -> columns.stream()
                .map(column -> column.apply(row).map(number).orElse(""))
                .toList();
    }

    public void csv(PrintWriter out) {
        Count count = count();
        Function<Row, List<String>> numbers = numberValues(count, RowText::exactly);
        String number = String.valueOf(lines.statement().number());
        out.print(RowText.BYTE_ORDER_MARK + "statement,corrects," + new RowText(count, selection.isTotal()).csvHeader()
                + ",partial\n");
        Function<StatementLine, String> format = line -> {
            List<String> cells = new ArrayList<>(
                    List.of(number, line.corrects().map(String::valueOf).orElse("")));
            cells.addAll(RowText.keyValues(line.row(), RowText::csvText));
            cells.addAll(numbers.apply(line.row()));
            cells.add(line.row().isPartial() ? "true" : "");
            return String.join(",", cells) + "\n";
        };
        lines.visit(selection, format, out::print);
    }

    /** The characters that JSON lets through and a terminal would obey are escaped too. */
    public void json(PrintWriter out) {
        String head = Json.write(lines.statement().json());
        out.print(SafeText.printable(head.substring(0, head.length() - 1)) + ",\"rows\":[");
        Set<Boolean> begun = new HashSet<>();
        record Written(boolean isCorrection, String json) {}
        Function<StatementLine, Written> format =
                line -> new Written(line.corrects().isPresent(), SafeText.printable(Json.write(line.json())));
        lines.visit(selection, format, line -> {
            out.print(!begun.add(line.isCorrection) ? "," : line.isCorrection ? "],\"corrections\":[" : "");
            out.print(line.json);
        });
        out.print(begun.contains(true) ? "]}\n" : "],\"corrections\":[]}\n");
    }

    /** One line of {@code statement --list}. */
    public static Map<String, @Nullable Object> entryOf(Statement statement) {
        Map<String, @Nullable Object> json = statement.json();
        json.putAll(Json.object("rows", statement.rows(), "corrections", statement.corrections()));
        return json;
    }
}
