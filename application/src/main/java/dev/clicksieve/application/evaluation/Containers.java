package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.table.Rows;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes the collections that hold lists and tables. The engine's own need a fifth of the memory of the plain ones. */
public interface Containers extends Serializable {
    Containers PLAIN = new Plain();

    /** An empty set, which is serializable, and which many threads may read once it is filled. */
    Set<String> newSet();

    MutableRows newRows(List<String> columns);

    /** A table that is being filled. */
    interface MutableRows extends Rows {
        /** Adds a row, unless its key has one already. Returns whether it did. */
        boolean add(String key, List<String> row);
    }

    /** The JDK's hash sets and maps. */
    record Plain() implements Containers {
        @Override
        public Set<String> newSet() {
            return new HashSet<>();
        }

        @Override
        public MutableRows newRows(List<String> columns) {
            return new MapRows(columns, new HashMap<>());
        }

        private record MapRows(List<String> columns, Map<String, List<String>> byKey) implements MutableRows {
            @Override
            public boolean add(String key, List<String> row) {
                return byKey.putIfAbsent(key, row) == null;
            }

            @Override
            public Optional<List<String>> row(String key) {
                return Optional.ofNullable(byKey.get(key));
            }
        }
    }
}
