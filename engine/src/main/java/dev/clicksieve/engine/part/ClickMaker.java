package dev.clicksieve.engine.part;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.ClickBytes;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes the enriched click of a row: the fields of its line, then the derived ones, every column of every table, and its partners' fields. */
final class ClickMaker {
    private final Page page;
    private final Operators operators;
    private final TimeVector times;
    private final Map<String, TextVector> added = new LinkedHashMap<>();

    /** The layout's fields for which the names and the values were last worked out. */
    private List<String> named = List.of();

    private String[] names = {};
    private TextVector[] values = {};

    ClickMaker(PartReader reader) {
        this.page = reader.page;
        this.operators = reader.operators;
        this.times = reader.screening.times;
        Pipeline pipeline = reader.plan.pipeline();
        Stream<String> ofTables = pipeline.tables().stream()
                .flatMap(table ->
                        Table.columnsOf(reader.rules.contentOf(table)).stream().map(table::fieldOf));
        Stream.of(pipeline.addedFields().stream(), ofTables, pipeline.needs().joinedFields().stream())
                .flatMap(fields -> fields)
                .forEach(field ->
                        added.put(field, operators.text(reader.plan.fields().shown(field))));
    }

    /** Call it for each page, before its clicks are made. */
    void load(Selection rows) {
        added.values().forEach(vector -> vector.load(rows));
        if (!named.equals(page.namedFields)) {
            named = page.namedFields;
            Map<String, TextVector> all = new LinkedHashMap<>();
            named.forEach(field -> all.put(field, operators.parsed(field)));
            all.putAll(added);
            names = all.keySet().toArray(String[]::new);
            values = all.values().toArray(TextVector[]::new);
        }
    }

    Click at(int row) {
        return named.isEmpty() ? withFieldsOfItsOwn(row) : withTheLayoutsFields(row);
    }

    private Click withFieldsOfItsOwn(int row) {
        Map<String, String> fields = page.ownFields.apply(row);
        added.forEach((field, vector) -> fields.put(field, vector.string(row)));
        return new Click(fields, Instant.ofEpochMilli(times.millis[row]), page.line(row));
    }

    /** The line is copied once, and behind it only the values that do not lie in it. */
    private Click withTheLayoutsFields(int row) {
        int lineStart = page.start(row);
        int lineBytes = page.end(row) - lineStart;
        int[] bounds = new int[2 * values.length + 2];
        int bytes = lineBytes;
        for (int field = 0; field < values.length; field++) {
            int start = values[field].starts[row] - lineStart;
            int length = values[field].ends[row] - lineStart - start;
            boolean isInLine = start >= 0 && start + length <= lineBytes;
            bounds[2 * field] = isInLine ? start : bytes;
            bounds[2 * field + 1] = bounds[2 * field] + length;
            bytes += isInLine ? 0 : length;
        }
        bounds[bounds.length - 1] = lineBytes;
        byte[] text = new byte[bytes + Bytes.SPARE];
        System.arraycopy(page.text, lineStart, text, 0, lineBytes);
        for (int field = 0; field < values.length; field++) {
            if (bounds[2 * field + 1] > lineBytes) {
                int length = bounds[2 * field + 1] - bounds[2 * field];
                Bytes.copy(page.text, values[field].starts[row], length, text, bounds[2 * field]);
            }
        }
        return new ClickBytes(names, text, bounds, times.millis[row]).toClick();
    }
}
