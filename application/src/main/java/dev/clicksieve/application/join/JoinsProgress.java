package dev.clicksieve.application.join;

import dev.clicksieve.domain.join.Partner;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the store keeps of a pipeline's joins, beside their partners and their waiting lines. Times are in epoch milliseconds.
 *
 * @param lines how many have reached a join, which gives each its number
 * @param waitingBytes as {@link HeldLine#bytes} counts them
 */
public record JoinsProgress(long lines, long waitingBytes, Skipped skipped, List<OfJoin> joins) {
    public static final JoinsProgress NONE = new JoinsProgress(0, 0, Skipped.NONE, List.of());

    /**
     * One join's.
     *
     * @param meaning of its stored partners
     * @param fields those that its partners keep at present
     * @param lack what its earlier partners have not kept
     * @param seenFrom it lacks the partners from before this time, as it was added later
     * @param partners is above the {@link Partner#number} of each so far
     */
    public record OfJoin(
            JoinStatus status, String meaning, List<String> fields, Lack lack, long seenFrom, long partners) {
        public OfJoin keeping(List<String> others, Lack ofEarlier) {
            return new OfJoin(status, meaning, others, ofEarlier, seenFrom, partners);
        }
    }

    /**
     * Some fields that the pipeline came to use after partners had been stored without them.
     *
     * @param fields as the lines have them, with the join's name
     * @param untilSecond no line from this time on can get such a partner
     */
    public record Lack(List<String> fields, long untilSecond) {

        public static final Lack NONE = new Lack(List.of(), Long.MIN_VALUE);

        public Lack plus(List<String> more, long laterSecond) {
            return new Lack(
                    Stream.concat(fields.stream(), more.stream()).distinct().toList(), laterSecond);
        }
    }

    /**
     * The lines that {@code start: now} has skipped.
     *
     * @param startedAt when a source last did so
     * @param before their times are taken to be before this one
     * @param awaitsALine whether the time of the first line that is read is still to lower that
     */
    public record Skipped(long startedAt, long before, boolean awaitsALine) {
        public static final Skipped NONE = new Skipped(Long.MIN_VALUE, Long.MIN_VALUE, false);

        /** The first line says something of the skipped ones only if no source has older lines to give. */
        public Skipped given(Collection<Long> starts, int sources) {
            long latest = starts.stream().reduce(startedAt, Math::max);
            return latest == startedAt ? this : new Skipped(latest, latest, starts.size() == sources);
        }

        public Skipped withFirstLineAt(long millis) {
            return awaitsALine ? new Skipped(startedAt, Math.min(before, millis), false) : this;
        }
    }

    public Optional<OfJoin> of(String join) {
        return joins.stream().filter(one -> one.status.name().equals(join)).findFirst();
    }

    public JoinsProgress with(List<OfJoin> others) {
        return new JoinsProgress(lines, waitingBytes, skipped, others);
    }

    /** The earliest time of a line that waits. */
    public long earliestWaiting() {
        return joins.stream()
                .mapToLong(join -> join.status.waits().earliest())
                .min()
                .orElse(Long.MAX_VALUE);
    }
}
