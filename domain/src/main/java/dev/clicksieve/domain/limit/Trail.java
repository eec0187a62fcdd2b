package dev.clicksieve.domain.limit;

/**
 * What a budget must remember of a key to write few {@link BlockMark}s. A turn may lie only after every click so far, as
 * it would otherwise say something new of those.
 *
 * <p>Say that clicks of 9:00 pass, and one of 10:00 is blocked. That one writes a turn, and later blocked clicks write
 * nothing. A late click of 9:30 that is blocked lies before the turn, so it gets a mark of its own.
 *
 * @param latest the latest time of a click so far, in epoch milliseconds
 * @param turnedAt the time of the last turn
 * @param isBlocking what that turn says
 */
public record Trail(long latest, long turnedAt, boolean isBlocking) {
    public static final Trail NONE = new Trail(Long.MIN_VALUE, Long.MIN_VALUE, false);

    /** Whether the marks so far are known to give a click of this time its fate. */
    boolean tells(long millis, boolean isBlocked) {
        return millis >= turnedAt && isBlocked == isBlocking;
    }

    boolean mayTurnAt(long millis) {
        return millis > latest;
    }

    /** Takes a click at which it {@link #mayTurnAt}. */
    Trail after(long millis, boolean isBlocked) {
        return new Trail(millis, isBlocked == isBlocking ? turnedAt : millis, isBlocked);
    }
}
