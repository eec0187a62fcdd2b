package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.util.List;

/** Skips the lines whose field has none of these values. */
public record Only(String field, List<String> values) implements Serializable {
    public Only {
        values = values.stream().map(FieldValues::normalize).toList();
    }

    boolean accepts(String value) {
        return values.contains(value);
    }
}
