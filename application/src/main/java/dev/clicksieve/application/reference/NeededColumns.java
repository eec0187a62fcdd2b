package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.NumberColumn;
import dev.clicksieve.domain.table.NumberReader;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.ZoneNames;
import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a pipeline needs of a table's columns.
 *
 * @param ignoresCase whether the key column is matched in any case
 */
public record NeededColumns(
        Set<String> names, List<NumberColumn> numbers, List<String> zones, DecimalMark decimalMark, boolean ignoresCase)
        implements Serializable {
    public static NeededColumns of(Pipeline pipeline, Table table) {
        return new NeededColumns(
                pipeline.needs().usedColumns(table),
                pipeline.needs().numberColumns(table),
                pipeline.needs().zoneColumns(table),
                table.decimalMark(),
                table.ignoresCase());
    }

    /** Refuses a table that lacks one of the columns. */
    public void requireAmong(List<String> columns, Table table) {
        names.forEach(column -> indexOf(column, columns, "table " + table.name()));
    }

    /** Refuses a table that lacks the column. */
    static int indexOf(String column, List<String> columns, String table) {
        int index = Case.indexOf(columns, column);
        if (index < 0) {
            throw new Refusal(
                    table + " has no column " + SafeText.quoted(column) + "; it has " + String.join(", ", columns));
        }
        return index;
    }

    /** Starts one reading of a table. The function makes the numbers of each row plain, and refuses a malformed row. */
    public UnaryOperator<Entry> rowReader(List<String> columns, Object file) {
        NumberReader reader = new NumberReader(numbers, columns, decimalMark);
        Set<String> knownZones = new HashSet<>();
        return row -> {
            Function<String, Refusal> refusal = fault -> new Refusal(file + ":" + row.line() + ": " + fault);
            for (String column : zones) {
                String zone = row.values().get(Case.indexOf(columns, column));
                if (knownZones.add(zone) && ZoneNames.isUnknown(zone)) {
                    throw refusal.apply(column + " has " + SafeText.quoted(zone) + ", which is no zone "
                            + ZoneNames.EXAMPLES + "; correct it, or leave it empty for the pipeline's zone");
                }
            }
            return new Entry(row.key(), reader.read(row.values(), row.line()).getOrElseThrow(refusal), row.line());
        };
    }

    /** The same needs, with every value left as it is written. */
    public NeededColumns asWritten() {
        return new NeededColumns(names, List.of(), List.of(), decimalMark, ignoresCase);
    }

    NeededColumns and(String column) {
        return new NeededColumns(
                Stream.concat(names.stream(), Stream.of(column)).collect(Collectors.toCollection(LinkedHashSet::new)),
                numbers,
                zones,
                decimalMark,
                ignoresCase);
    }
}
