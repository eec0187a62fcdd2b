package dev.clicksieve.domain.limit;

/**
 * What the limits have decided about one click.
 *
 * @param limit the index of the limit that has stopped the click, or 0 if the click has passed
 */
public record Decision(Kind kind, int limit) {
    public static final Decision PASSED = new Decision(Kind.PASSED, 0);

    /** Whether the click has passed, and if not, why. */
    public enum Kind {
        PASSED,
        OVER_LIMIT,
        BANNED,
        TOO_LATE
    }
}
