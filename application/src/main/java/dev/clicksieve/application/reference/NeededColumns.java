package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a pipeline needs of a table's columns.
 *
 * @param numbers the columns that a limit takes its maximum from, where a mistyped number must not pass for no limit
 */
public record NeededColumns(Set<String> names, Set<String> numbers, DecimalMark decimalMark) implements Serializable {
    public static NeededColumns of(Pipeline pipeline, Table table) {
        return new NeededColumns(pipeline.usedColumns(table), pipeline.maxColumns(table), table.decimalMark());
    }

    /** Refuses a table that lacks one of the columns. */
    public void requireAmong(List<String> columns, Table table) {
        for (String column : names) {
            if (Case.indexOf(columns, column) < 0) {
                throw new Refusal("table " + table.name() + " has no column " + SafeText.quoted(column) + "; it has "
                        + String.join(", ", columns));
            }
        }
    }

    /** Returns the row, unless it has something other than a number or nothing where a number belongs. */
    public ReferenceFile.Entry requireNumbers(List<String> columns, ReferenceFile.Entry row, Object file) {
        for (String column : numbers) {
            String cell = row.values().get(Case.indexOf(columns, column));
            if (!cell.isEmpty() && decimalMark.parse(cell).isEmpty()) {
                throw new Refusal(file + ":" + row.line() + ": " + column + " is a limit's max, but "
                        + SafeText.quoted(cell) + " is not a number like " + decimalMark.example()
                        + "; correct it, or leave it empty for no limit");
            }
        }
        return row;
    }

    NeededColumns and(String column) {
        return new NeededColumns(
                Stream.concat(names.stream(), Stream.of(column)).collect(Collectors.toCollection(LinkedHashSet::new)),
                numbers,
                decimalMark);
    }
}
