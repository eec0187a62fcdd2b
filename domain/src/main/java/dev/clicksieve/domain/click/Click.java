package dev.clicksieve.domain.click;

import java.io.Serializable;
import java.time.Instant;
import java.util.Map;

/**
 * A line that was understood.
 *
 * @param fields the line's own fields in order, then those that tables added, named {@code table.column}
 */
public record Click(Map<String, String> fields, Instant time, String line) implements Serializable {
    /** The value of a field, whatever the case of its name. A missing value is empty text. */
    public String get(String field) {
        String exact = fields.get(field);
        if (exact != null) {
            return exact;
        }
        return fields.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(field))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }
}
