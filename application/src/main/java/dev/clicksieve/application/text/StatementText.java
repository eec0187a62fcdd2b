package dev.clicksieve.application.text;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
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

    /** A correction has the same columns as a row, and is blank in those that cannot be corrected. */
    public static List<String> numberValues(Row row, Count count, Function<Number, String> number) {
        List<Optional<? extends Number>> values = new ArrayList<>(List.of(Optional.of(row.clicks())));
        values.addAll(count.hasSum() ? List.of(row.sum()) : List.of());
        values.addAll(count.hasDistinct() ? List.of(row.distinct()) : List.of());
        count.namedMeasures()
                .forEach(measure -> values.add(row.measures().getOrDefault(measure.name(), Optional.empty())));
        return values.stream().map(value -> value.map(number).orElse("")).toList();
    }

    public void csv(PrintWriter out) {
        Count count = count();
        String number = String.valueOf(lines.statement().number());
        out.print(RowText.BYTE_ORDER_MARK + "statement,corrects," + new RowText(count, selection.isTotal()).csvHeader()
                + ",partial\n");
        lines.visit(selection, line -> {
            List<String> cells = new ArrayList<>(
                    List.of(number, line.corrects().map(String::valueOf).orElse("")));
            cells.addAll(RowText.keyValues(line.row(), RowText::csvText));
            cells.addAll(numberValues(line.row(), count, RowText::exactly));
            cells.add(line.row().isPartial() ? "true" : "");
            out.print(String.join(",", cells) + "\n");
        });
    }

    /** The characters that JSON lets through and a terminal would obey are escaped too. */
    public void json(PrintWriter out) {
        String head = Json.write(lines.statement().json());
        out.print(SafeText.printable(head.substring(0, head.length() - 1)) + ",\"rows\":[");
        Set<Boolean> begun = new HashSet<>();
        lines.visit(selection, line -> {
            boolean isCorrection = line.corrects().isPresent();
            out.print(!begun.add(isCorrection) ? "," : isCorrection ? "],\"corrections\":[" : "");
            out.print(SafeText.printable(Json.write(line.json())));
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
