package dev.clicksieve.domain.count;

import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.util.List;

/**
 * One key of one count, in one window.
 *
 * @param window its start in epoch seconds, or {@link Count#ALL_TIME}
 * @param key the value of each of the count's {@code by} fields
 */
public record Cell(String count, long window, List<String> key) implements Comparable<Cell>, Serializable {
    /** A hash map needs this order to stay quick when a log has many keys with one hash code. */
    @Override
    public int compareTo(Cell other) {
        int order = window != other.window ? Long.compare(window, other.window) : count.compareTo(other.count);
        return order != 0 ? order : FieldValues.compare(key, other.key);
    }
}
