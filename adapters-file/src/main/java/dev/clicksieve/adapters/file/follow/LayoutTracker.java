package dev.clicksieve.adapters.file.follow;

import dev.clicksieve.domain.format.Layout;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Remembers where the last cuts of one log were, and how the lines after them are read, so that the records are the
 * same wherever the batches end. After a restart, a layout that {@link Layout#changesWithinAFile} is found by reading
 * the file again up to the position.
 */
public final class LayoutTracker {
    /** A writer finishes a record before it writes the next, so one that stays open through later writes never ends. */
    private static final Duration LONGEST_OPEN = Duration.ofMinutes(1);

    private static final int MOST_KNOWN = 32;

    /** By their starts. The next cut begins at an earlier one if a batch is dropped, or gives lines back. */
    private final NavigableMap<Long, Steady> known = new TreeMap<>();

    private long openAt = -1;
    private long openSince;

    /**
     * What the lines before an offset mean for those after it.
     *
     * @param begun the text so far of each stream that is in the middle of a split line
     */
    public record State(Layout layout, Map<String, String> begun) {}

    /** A state that holds from some offset up to this one. */
    private record Steady(State state, long until) {}

    /** The latest offset up to this one whose state is known, with that state. */
    public Optional<Map.Entry<Long, State>> lastKnownUpTo(long offset) {
        return Optional.ofNullable(known.floorEntry(offset))
                .map(Map.Entry::getValue)
                .map(steady -> Map.entry(Math.min(offset, steady.until), steady.state));
    }

    /** The latest offset up to this one that is known to lie between two records. */
    public long lastCutUpTo(long offset) {
        return lastKnownUpTo(offset).map(Map.Entry::getKey).orElse(0L);
    }

    /** Notes an offset that lies between two records, whatever is written later. */
    public void reached(long offset, State state) {
        passed(offset, offset, state);
    }

    /** Notes some lines, each of which is one record, that have left the state as it was. */
    public void passed(long from, long to, State state) {
        known.tailMap(from, false).clear();
        Map.Entry<Long, Steady> last = known.lastEntry();
        boolean goesOn = last != null
                && last.getValue().until >= from
                && last.getValue().state.equals(state);
        known.put(goesOn ? known.lastKey() : from, new Steady(state, to));
        if (known.size() > MOST_KNOWN) {
            known.pollFirstEntry();
        }
    }

    /**
     * Whether the record at this offset is still open although the file has grown long after it was first asked about.
     *
     * @param changedAt when the file was last seen to grow, by {@link FileContext#nanos}
     */
    public boolean staysOpen(long offset, long changedAt) {
        if (offset != openAt) {
            openAt = offset;
            openSince = changedAt;
        }
        return changedAt - openSince >= LONGEST_OPEN.toNanos();
    }
}
