package dev.clicksieve.domain.limit;

import java.io.Serializable;

/**
 * One entry in the record of which clicks of a key a budget has blocked. Most are turns: from this time on the key's
 * clicks are blocked, or pass again. A click that does not go by the turns, as it came late or shared a time with one
 * that had the other fate, has an entry of its own.
 *
 * @param isFree whether it is about the clicks that cost nothing, which pass a spent budget and so have turns of their own
 * @param line a hash of the click's log and offset, or {@link #TURN}
 */
public record BlockMark(boolean isFree, long millis, long line, boolean isBlocked) implements Serializable {
    /** No line has this hash. */
    public static final long TURN = 0;
}
