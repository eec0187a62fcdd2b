package dev.clicksieve.domain.count;

import java.io.Serializable;

/**
 * A Redis key of the user's, which is kept equal to a count's clicks.
 *
 * @param key has {@link #WINDOW} in it if the count has windows; it is empty for a count that is not published
 */
public record Publication(String key, Type type) implements Serializable {

    /** Stands for the window's start in epoch seconds. */
    public static final String WINDOW = "{window}";

    public static final Publication NONE = new Publication("", Type.HASH);

    /** What the key holds. Its fields or members are the count's keys, and their values or scores the clicks. */
    public enum Type {
        HASH,
        SORTED_SET
    }

    public boolean isWanted() {
        return !key.isEmpty();
    }

    public String keyOf(long window) {
        return key.replace(WINDOW, String.valueOf(window));
    }
}
