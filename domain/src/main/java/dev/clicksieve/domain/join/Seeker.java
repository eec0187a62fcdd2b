package dev.clicksieve.domain.join;

/**
 * A line of a join's {@code only}, as it looks for its partner. Times are in epoch milliseconds.
 *
 * @param line as in {@link Partner}, and never {@link Partner#NO_LINE}
 */
public record Seeker(long millis, long line, long readAt) {
    /** Whether this line may have that partner. It is never its own. */
    public boolean fits(Join join, Partner partner) {
        return partner.millis() >= join.earliestFor(millis)
                && partner.millis() <= join.latestFor(millis)
                && (partner.line() != line || partner.millis() != millis);
    }
}
