package dev.clicksieve.domain.order;

/**
 * Logs are merged by click time. Each keeps its own order. Of those that have unread lines, the one whose next line has
 * the lowest {@link #keyOf key} goes first, and a tie goes by the log's name.
 *
 * <p>That is the same as sorting the lines by the highest key so far in their log, then by the log's name, and then by
 * their place in it. This holds from any point of the merge on, so a batch needs to know nothing of the one before.
 */
public final class MergeOrder {
    /** The time of a line that has none. */
    public static final long NO_TIME = Long.MIN_VALUE;

    /** It is below every key. */
    public static final long FIRST = -1;

    /** It is above every key. */
    public static final long NEVER = Long.MAX_VALUE;

    /** How many rounds a key can tell apart. */
    public static final int ROUNDS = 1 << 15;

    private static final int TIME_BITS = 47;
    private static final long MOST_TIME = (1L << TIME_BITS) - 1;

    /** A little over the milliseconds from the year 1 to the epoch, so that every click's time becomes positive. */
    private static final long EPOCH = 63_000_000_000_000L;

    private MergeOrder() {}

    /**
     * A line sorts by the earlier of its own time and the next line's, so that one wrong date holds no log back. A line
     * without a time goes at once.
     *
     * @param round a recount takes the lines of each of a run's commits before those of the next; a run has only 0
     */
    public static long keyOf(int round, long millis, long nextMillis) {
        long earlier = nextMillis == NO_TIME ? millis : Math.min(millis, nextMillis);
        long time = earlier == NO_TIME ? 0 : Math.max(1, Math.min(MOST_TIME, earlier + EPOCH));
        return round < ROUNDS ? (long) round << TIME_BITS | time : NEVER;
    }

    /** The key that a line with this key would have in round 0. */
    public static long withoutRound(long key) {
        return key & MOST_TIME;
    }

    public static int roundOf(long key) {
        return (int) (Math.max(0, key) >>> TIME_BITS);
    }

    /** The time that a key stands for. That of a line without one is before every click's. */
    public static long millisOf(long key) {
        return withoutRound(key) - EPOCH;
    }

    /** The highest key of a round. It is {@link #FIRST} for the round before the first. */
    public static long endOf(int round) {
        return ((round + 1L) << TIME_BITS) - 1;
    }
}
