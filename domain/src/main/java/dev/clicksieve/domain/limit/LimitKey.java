package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.util.List;

/**
 * What one limit counts a click against.
 *
 * @param window its start in epoch seconds
 * @param values of the limit's {@code by} fields
 */
public record LimitKey(long window, List<String> values) implements Comparable<LimitKey>, Serializable {
    /** A hash map needs this order to stay quick when a log has many keys with one hash code. */
    @Override
    public int compareTo(LimitKey other) {
        return window != other.window ? Long.compare(window, other.window) : FieldValues.compare(values, other.values);
    }
    /** A click that lacks a value of its key is not limited, because all such clicks would share one allowance. */
    public boolean isComplete() {
        for (String value : values) {
            if (FieldValues.isMissing(value)) {
                return false;
            }
        }
        return true;
    }
}
