package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.text.FieldValues;
import java.util.List;

/**
 * What one limit counts a click against.
 *
 * @param window its start in epoch seconds
 * @param values of the limit's {@code by} fields
 */
public record LimitKey(long window, List<String> values) {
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
