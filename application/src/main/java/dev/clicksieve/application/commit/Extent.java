package dev.clicksieve.application.commit;

import dev.clicksieve.domain.sieve.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;

/**
 * Where some lines of a log end, and by which rules they were given their times. A line that those rules have skipped or
 * rejected has no time on record, so the record holds only as long as the rules stay the same.
 *
 * @param end lies past the start of the last line, and not past its end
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
        return pipeline.needs().rulesOfTimes().map(Extent::digestOf).orElse(UNKNOWN_RULES);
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

    /** The serial form has every setting, where a text for people may leave one out or be ambiguous. */
    private static long digestOf(List<?> rules) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeUTF(ReleaseNumber.TEXT);
            out.writeObject(rules);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return UUID.nameUUIDFromBytes(bytes.toByteArray()).getMostSignificantBits();
    }
}
