package dev.clicksieve.domain.table;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Adds the columns of the row whose key is a click's field, as fields named {@code name.column}. Start with
 * {@link #of}.
 *
 * @param key the table's column that the field is looked up in
 * @param lastKey the column of each range's last address, if {@code key} has its first; otherwise empty text
 * @param matchesAddresses whether the keys are ranges of addresses
 * @param ignoresCase whether a key matches in any case
 * @param missing what counts and output show in every column for a key that has no row
 * @param validFrom the column that says from when each row holds, or empty text if a key has only one row
 */
@Api
public record Table(
        String name,
        String field,
        String key,
        String lastKey,
        boolean matchesAddresses,
        boolean ignoresCase,
        Origin origin,
        DecimalMark decimalMark,
        String missing,
        String validFrom)
        implements Serializable {
    /** The usual value of {@link #missing}. Rules see an empty value instead. */
    public static final String UNKNOWN = Fields.UNKNOWN;

    /** Starts a table that is kept in the store, and whose key column has the field's name. */
    public static Table of(String name, String field) {
        return new Table(
                name, field, field, "", false, false, new Origin.Stored("UTF-8", ""), DecimalMark.POINT, UNKNOWN, "");
    }

    public Table keyedBy(String column) {
        return new Table(name, field, column, "", false, ignoresCase, origin, decimalMark, missing, validFrom);
    }

    /** Looks an address up in a column of CIDR ranges, where the longest prefix wins. */
    public Table keyedByNetwork(String column) {
        return keyedByRange(column, "");
    }

    /** Looks an address up between two columns of addresses, both included. */
    public Table keyedByRange(String firstColumn, String lastColumn) {
        return new Table(
                name, field, firstColumn, lastColumn, true, ignoresCase, origin, decimalMark, missing, validFrom);
    }

    /** Matches keys in any case. A {@link Lookup} of your own is then asked for keys in lower case. */
    public Table ignoringCase() {
        return new Table(name, field, key, lastKey, matchesAddresses, true, origin, decimalMark, missing, validFrom);
    }

    /** Takes the rows from a UTF-8 CSV file with a header, or a MaxMind database. It is read again when it changes. */
    public Table file(String location) {
        return from(new Origin.File(location, "UTF-8", ""));
    }

    /** Uses a look-up of your own in place of rows. */
    public Table lookup(Lookup lookup) {
        return from(new Origin.Given(lookup));
    }

    /** Takes the rows from a JDBC query. It needs the artifact {@code adapters-sql}. */
    public Table sql(String url, String query, Duration refresh) {
        return from(new Origin.Sql(url, query, refresh));
    }

    /**
     * Takes the rows from the Redis hashes whose names fit a pattern such as <code>user:{}</code>. It needs the
     * artifact {@code adapters-redis}.
     */
    public Table redis(String address, String keyPattern, Duration refresh) {
        return from(new Origin.Redis(address, keyPattern, refresh, ""));
    }

    public Table from(Origin value) {
        return new Table(
                name, field, key, lastKey, matchesAddresses, ignoresCase, value, decimalMark, missing, validFrom);
    }

    public Table decimalMark(DecimalMark value) {
        return new Table(name, field, key, lastKey, matchesAddresses, ignoresCase, origin, value, missing, validFrom);
    }

    public Table missing(String text) {
        String shown = FieldValues.normalize(text);
        return new Table(
                name, field, key, lastKey, matchesAddresses, ignoresCase, origin, decimalMark, shown, validFrom);
    }

    /** Lets a key have several rows, each in force from the time in this column until that of the next. */
    public Table validFrom(String column) {
        return new Table(
                name, field, key, lastKey, matchesAddresses, ignoresCase, origin, decimalMark, missing, column);
    }

    public boolean isDated() {
        return !validFrom.isEmpty();
    }

    /** The key under which the table's content holds the row for a value of {@link #field}. */
    public String keyOf(String value) {
        return ignoresCase ? Case.fold(value) : value;
    }

    public boolean isMaxMindDatabase() {
        return origin instanceof Origin.File file && Case.fold(file.location()).endsWith(".mmdb");
    }

    /** The columns of {@link Rows} or of a {@link Lookup}. */
    public static List<String> columnsOf(Reference content) {
        return content instanceof Lookup lookup ? lookup.columns() : ((Rows) content).columns();
    }

    /** The column that a field's name stands for, if it is a field of this table. */
    public Optional<String> columnOf(String fieldName) {
        return fieldName.startsWith(name) && fieldName.startsWith(".", name.length())
                ? Optional.of(fieldName.substring(name.length() + 1))
                : Optional.empty();
    }

    /** The field that stands for one of this table's columns. */
    public String fieldOf(String column) {
        return name + "." + column;
    }

    /** The key under which the rules hold the table's {@link Rows} or {@link Lookup}. */
    public String referenceKey() {
        return "table:" + name;
    }
}
