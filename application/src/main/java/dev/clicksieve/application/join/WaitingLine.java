package dev.clicksieve.application.join;

import dev.clicksieve.domain.join.Seeker;
import dev.clicksieve.domain.join.Tick;

/**
 * A line that waits for its partner. Times are in epoch milliseconds.
 *
 * @param number is higher for each line that reaches a join later
 * @param waitsFrom as {@link Tick#waitsFrom} gives it
 */
public record WaitingLine(long number, HeldLine line, long readAt, long waitsFrom) {
    public long millis() {
        return line.millis();
    }

    public WaitingLine withNumber(long other) {
        return new WaitingLine(other, line, readAt, waitsFrom);
    }

    public Seeker seeker() {
        return new Seeker(line.millis(), line.id(), readAt);
    }
}
