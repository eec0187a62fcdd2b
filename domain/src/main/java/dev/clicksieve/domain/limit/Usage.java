package dev.clicksieve.domain.limit;

/**
 * How much of its allowance one key has used in one window.
 *
 * @param isExceeded whether a click has been blocked since the last one passed; only the first such click causes a ban
 * @param isForgotten whether the window once existed and has been deleted, so that nothing is known of the key
 */
public record Usage(long passed, boolean isExceeded, boolean isForgotten) {
    public static final Usage NONE = new Usage(0, false, false);
    public static final Usage FORGOTTEN = new Usage(0, false, true);
}
