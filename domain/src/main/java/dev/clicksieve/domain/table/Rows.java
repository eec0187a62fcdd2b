package dev.clicksieve.domain.table;

import dev.clicksieve.domain.reference.Reference;
import java.util.List;
import java.util.Optional;

/** The rows of a table that is held in memory. */
public interface Rows extends Reference {
    List<String> columns();

    /** Returns the row of this key, which has a value for each column, or nothing if the key has no row. */
    Optional<List<String>> row(String key);
}
