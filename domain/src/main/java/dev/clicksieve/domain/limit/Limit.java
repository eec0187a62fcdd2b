package dev.clicksieve.domain.limit;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * Of the clicks with one key in one window, lets the first {@code max} pass and blocks the others. A click that lacks a
 * value of the key is not limited. Start with {@link #of}.
 *
 * @param banField one of {@code by}, whose value the first click over the limit bans; or empty
 * @param banFor how long the ban lasts, from that click's time on
 */
public record Limit(String name, List<String> by, long max, Duration per, String banField, Duration banFor)
        implements Serializable {
    /** The most limits in a pipeline, as a verdict is one byte. */
    public static final int MOST = 60;

    public static Limit of(String name, long max, Duration per, String... by) {
        return new Limit(name, List.of(by), max, per, "", Duration.ZERO);
    }

    public Limit banning(String field, Duration span) {
        return new Limit(name, by, max, per, field, span);
    }

    public boolean bans() {
        return !banField.isEmpty();
    }
}
