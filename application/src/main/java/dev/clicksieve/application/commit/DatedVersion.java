package dev.clicksieve.application.commit;

import dev.clicksieve.domain.table.RowsInForce;
import dev.clicksieve.domain.table.Table;

/** One version of a table with {@link Table#validFrom}. */
public record DatedVersion(String table, String version, RowsInForce rowsInForce) {}
