package dev.clicksieve.domain.table;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Adds the columns of the row whose key is a click's field, as fields named {@code name.column}. Start with {@link #of}.
 *
 * @param key the table's column that the field is looked up in
 */
public record Table(String name, String field, String key, Origin origin) implements Serializable {
    /** The value of every column for a key that has no row. */
    public static final String UNKNOWN = "unknown";

    /** A table that is kept in the store and whose key column is named as the field, until told otherwise. */
    public static Table of(String name, String field) {
        return new Table(name, field, field, new Origin.Stored("UTF-8", ""));
    }

    public Table keyedBy(String column) {
        return new Table(name, field, column, origin);
    }

    /** A UTF-8 CSV file with a header, which is read again when it changes. */
    public Table file(String location) {
        return from(new Origin.File(location, "UTF-8", ""));
    }

    /** A look-up of your own, in place of rows. */
    public Table lookup(Lookup lookup) {
        return from(new Origin.Given(lookup));
    }

    public Table from(Origin value) {
        return new Table(name, field, key, value);
    }

    /** The columns of {@link Rows} or of a {@link Lookup}. */
    public static List<String> columnsOf(Reference content) {
        return content instanceof Lookup lookup ? lookup.columns() : ((Rows) content).columns();
    }

    /** The column that a field's name stands for, if it is a field of this table. */
    public Optional<String> columnOf(String fieldName) {
        return fieldName.startsWith(name + ".")
                ? Optional.of(fieldName.substring(name.length() + 1))
                : Optional.empty();
    }

    /**
     * Fills in the columns that are used, or all of them if the clicks are watched.
     *
     * @param content {@link Rows} or a {@link Lookup}
     */
    public Stage stage(Clicks clicks, Reference content, Set<String> usedColumns) {
        return new Enriching(this, clicks, content, usedColumns);
    }
}
