package dev.clicksieve.launcher.print;

import dev.clicksieve.application.lines.WrittenLine;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints lines of the output.
 *
 * @param fields those that a table or CSV has a column for
 * @param hasSources whether any line says where it came from
 */
public record LinePrinter(Pipeline pipeline, List<String> fields, boolean hasSources, Iterable<WrittenLine> lines) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> FIRST_COLUMNS = List.of("_time", Fields.RULE, "_id");

    public void table(PrintWriter out) {
        TextTable table = new TextTable(column -> false).add(header());
        for (WrittenLine line : lines) {
            if (table.add(cellsOf(line)).isFull()) {
                table.print(out);
            }
        }
        table.print(out);
    }

    public void csv(PrintWriter out) {
        Consumer<List<String>> print =
                cells -> out.print(cells.stream().map(RowText::csvText).collect(Collectors.joining(",", "", "\n")));
        out.print(RowText.BYTE_ORDER_MARK);
        print.accept(header());
        lines.forEach(line -> print.accept(cellsOf(line)));
    }

    /** As in the output, {@code _other} holds the fields whose names are taken. */
    public void json(PrintWriter out) {
        String separator = "";
        out.print("[");
        for (WrittenLine line : lines) {
            Map<String, Object> json = Json.object("_time", timeOf(line), Fields.RULE, line.rule(), "_id", line.id());
            json.putAll(line.source());
            json.computeIfPresent("offset", (name, offset) -> Long.valueOf(offset.toString()));
            Map<String, String> others = new LinkedHashMap<>();
            line.fields().forEach((name, value) -> {
                if (json.putIfAbsent(name, value) != null) {
                    others.put(name, value);
                }
            });
            json.putAll(others.isEmpty() ? Map.of() : Map.of("_other", Json.write(others)));
            out.print(separator + JsonPrinter.text(json));
            separator = ",";
        }
        out.println("]");
    }

    private List<String> header() {
        List<String> names = fields.stream()
                .map(field ->
                        FIRST_COLUMNS.contains(field) || sourceColumns().contains(field) ? "_other." + field : field)
                .toList();
        return Stream.of(FIRST_COLUMNS, names, sourceColumns())
                .flatMap(List::stream)
                .toList();
    }

    private List<String> cellsOf(WrittenLine line) {
        List<String> cells = new ArrayList<>(List.of(timeOf(line), line.rule(), line.id()));
        fields.forEach(field -> cells.add(line.get(field, pipeline)));
        sourceColumns().forEach(name -> cells.add(line.source().getOrDefault(name, "")));
        return cells;
    }

    private List<String> sourceColumns() {
        return hasSources ? WrittenLine.SOURCE_COLUMNS : List.of();
    }

    private static String timeOf(WrittenLine line) {
        return TIME.format(Instant.ofEpochMilli(line.millis()));
    }
}
