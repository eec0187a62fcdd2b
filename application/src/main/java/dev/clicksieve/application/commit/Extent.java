package dev.clicksieve.application.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.sieve.Pipeline;
import java.util.UUID;

/**
 * Where some lines of a log end, and by which rules they were given their times. A line that those rules have skipped or
 * rejected has no time on record, so the record holds only as long as the rules stay the same.
 *
 * @param end lies past the start of the last line
 * @param rules a digest of the rules for the last lines, or {@link #UNKNOWN_RULES}
 * @param otherRulesUntil the lines before this offset may have been read by other rules
 */
public record Extent(long end, long rules, long otherRulesUntil) {
    public static final long UNKNOWN_RULES = 0;

    /** Of lines about which nothing is known but where they start. */
    public static Extent unknownFrom(long offset) {
        return new Extent(offset, UNKNOWN_RULES, 0);
    }

    /** The release is part of the digest, because a later one may read a line that this one rejects. */
    public static long rulesOf(Pipeline pipeline) {
        String release = String.valueOf(Extent.class.getPackage().getImplementationVersion());
        return pipeline.needs()
                .rulesOfTimes()
                .map(rules -> UUID.nameUUIDFromBytes((release + rules).getBytes(UTF_8)))
                .map(UUID::getMostSignificantBits)
                .orElse(UNKNOWN_RULES);
    }

    /** The offset before which today's rules may give a line a time that is not on record. */
    public long unsureUntil(long todaysRules) {
        return rules == todaysRules && rules != UNKNOWN_RULES ? otherRulesUntil : Long.MAX_VALUE;
    }

    /** The extent of these lines and of some that end later, and start at this offset. */
    Extent followedBy(Extent later, long laterStart) {
        long change = rules == later.rules ? 0 : Math.max(end, laterStart);
        return new Extent(later.end, later.rules, Math.max(change, Math.max(otherRulesUntil, later.otherRulesUntil)));
    }
}
