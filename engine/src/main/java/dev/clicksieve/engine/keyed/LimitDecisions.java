package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.domain.limit.Decision;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The limits' decision about each row of one part, in one byte each, and which rows the batch takes. Every row starts out as passed. */
public final class LimitDecisions implements Serializable {
    private static final List<Decision.Kind> KINDS = List.of(Decision.Kind.values());

    private final byte[] codes;
    private final PartPlaces places;
    private final BitSet stopped = new BitSet();

    /** The rows that each limit which only observes would have blocked, by its index. */
    private final Map<Integer, BitSet> observed = new HashMap<>();

    /** It has a bit for each limit that has rejected a click as too late. */
    private long tooLateFor;

    LimitDecisions(int rows, PartPlaces places) {
        this.codes = new byte[rows];
        this.places = places;
    }

    public static long digestOf(long before, long offset) {
        return before * 31 + offset + 1;
    }

    /** Throws unless a reading with this digest has met the rows that were decided. */
    public void requireRowsOf(long other) {
        requireSameRows(other == places.digest());
    }

    public static void requireSameRows(boolean areSame) {
        if (!areSame) {
            throw new IllegalStateException("the lines of a batch changed between two readings");
        }
    }

    public List<SlicePlace> places() {
        return places.slices();
    }

    /** The first row from this one on that a limit has stopped, or -1. */
    public int nextStopped(int row) {
        return stopped.nextSetBit(row);
    }

    /** It says nothing of the limits that only observe. */
    public Decision at(int row) {
        return decisionOf(codes[row], 0);
    }

    /** Those of the rows {@code [from, to)} that a limit has observed, counted from the first. */
    public BitSet observedBy(int limit, int from, int to) {
        return observed.containsKey(limit) ? observed.get(limit).get(from, to) : new BitSet();
    }

    public boolean hasTooLate() {
        return tooLateFor != 0;
    }

    @SuppressWarnings("EnumOrdinal") // A code lives no longer than its batch.
    static byte codeOf(Decision decision) {
        return (byte) (decision.limit() * KINDS.size() + decision.kind().ordinal());
    }

    static Decision decisionOf(byte code, long observers) {
        return Decision.of(KINDS.get((code & 0xFF) % KINDS.size()), (code & 0xFF) / KINDS.size(), observers);
    }

    /** Adds the decision of a further group about a click that has passed so far. One that is too late was observed by none. */
    void add(int row, Decision later) {
        codes[row] = codeOf(later);
        stopped.set(row, later.kind() != Decision.Kind.PASSED);
        if (later.kind() == Decision.Kind.TOO_LATE) {
            tooLateFor |= 1L << later.limit();
            observed.values().forEach(rows -> rows.clear(row));
        }
        for (long bits = later.observers(); bits != 0; bits &= bits - 1) {
            observed.computeIfAbsent(Long.numberOfTrailingZeros(bits), unused -> new BitSet())
                    .set(row);
        }
    }

    /** What the next group of limits needs to know. */
    ShardProcessor.OfPart soFar() {
        return new ShardProcessor.OfPart(stopped, places);
    }

    boolean hasTooLateFor(int limit) {
        return (tooLateFor >>> limit & 1) != 0;
    }
}
