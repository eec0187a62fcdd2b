package dev.clicksieve.application.query;

import java.time.Instant;
import java.util.Optional;

/**
 * Which rows of a count to read. Start with {@link #ALL}. A window is chosen if any of it lies in the range.
 *
 * @param to exclusive
 * @param top how many rows, by clicks, to keep of each window, and of each value of {@code per} if that is not empty
 * @param isTotal whether the chosen windows are added up
 */
public record Selection(Optional<Instant> from, Optional<Instant> to, int top, String per, boolean isTotal) {
    public static final Selection ALL = new Selection(Optional.empty(), Optional.empty(), Integer.MAX_VALUE, "", false);

    public Selection top(int rows) {
        return top(rows, "");
    }

    public Selection top(int rows, String perField) {
        return new Selection(from, to, rows, perField, isTotal);
    }

    public Selection total() {
        return new Selection(from, to, top, per, true);
    }
}
