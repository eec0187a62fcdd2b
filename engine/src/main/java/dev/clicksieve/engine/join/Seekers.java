package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lines of one part that seek a partner in a join by id. Their questions go straight to the shards, and the lines stay on
 * the executor that has read them. Most find their partner at once, and are screened again there. Only the rest go to the driver.
 */
public final class Seekers implements Serializable {

    private final HeldLines<PackedLines> held;

    /** Of the part's rows. It shows whether the answers are to this very reading of the part. */
    private final long digest;

    /**
     * What the answers make of the lines.
     *
     * @param matchedByLog those that have a partner, and so keep their places in the merged order
     */
    public record Answered(List<List<HeldLine>> matchedByLog, Summary summary) {}

    /** The places of the matched lines, as {@link PartPlaces} has them, and the other lines, which the driver takes over. */
    @SuppressWarnings("ArrayRecordComponent") // Summaries are never compared.
    public record Summary(long[] orders, long[] ties, List<Unmatched> others) implements Serializable {

        public static final Summary NONE = new Summary(new long[0], new long[0], List.of());
    }

    record Unmatched(HeldLine line, long order, long tie, Pairing pairing) implements Serializable {}

    Seekers(HeldLines<PackedLines> held, long digest) {
        this.held = held;
        this.digest = digest;
    }

    /** Sorts the lines into matched ones and others. Those that the merge has left for a later batch are in neither. */
    public Answered given(Answers answers) {
        LimitDecisions.requireSameRows(digest == answers.places().digest());
        Pairing[] pairings = answers.pairings(held.lines.size());
        int[] matched = new int[pairings.length];
        long[] orders = new long[pairings.length];
        long[] ties = new long[pairings.length];
        int size = 0;
        List<Unmatched> others = new ArrayList<>();
        PartPlaces.Cursor place = answers.places().cursor();
        for (int i = 0; i < pairings.length; i++) {
            boolean isTaken = place.moveTo(held.rows[i], held.orders[i]);
            if (isTaken && pairings[i].kind() == Pairing.Kind.MATCHED) {
                orders[size] = place.order;
                ties[size] = place.tie;
                matched[size++] = i;
            } else if (isTaken) {
                others.add(new Unmatched(held.lines.get(i), place.order, place.tie, pairings[i]));
            }
        }
        return new Answered(
                byLog(Arrays.copyOf(matched, size), pairings),
                new Summary(Arrays.copyOf(orders, size), Arrays.copyOf(ties, size), others));
    }

    private List<List<HeldLine>> byLog(int[] matched, Pairing[] pairings) {
        List<List<HeldLine>> logs = new ArrayList<>();
        for (int from = 0, to = 1; from < matched.length; to++) {
            if (to == matched.length || held.lines.logOf(matched[to]) != held.lines.logOf(matched[from])) {
                logs.add(new Matched(held.lines, Arrays.copyOfRange(matched, from, to), pairings));
                from = to;
            }
        }
        return logs;
    }

    /** It makes a line only when that is asked for. */
    private static final class Matched extends AbstractList<HeldLine> implements Serializable {

        private final PackedLines lines;
        private final int[] indexes;
        private final Pairing[] pairings;

        Matched(PackedLines lines, int[] indexes, Pairing[] pairings) {
            this.lines = lines;
            this.indexes = indexes;
            this.pairings = pairings;
        }

        @Override
        public HeldLine get(int nth) {
            return lines.get(indexes[nth]).after(pairings[indexes[nth]]);
        }

        @Override
        public int size() {
            return indexes.length;
        }
    }
}
