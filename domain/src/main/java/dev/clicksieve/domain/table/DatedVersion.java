package dev.clicksieve.domain.table;

/** One version of a table with {@link Table#validFrom}. */
public record DatedVersion(String table, String version, RowsInForce rowsInForce) {}
