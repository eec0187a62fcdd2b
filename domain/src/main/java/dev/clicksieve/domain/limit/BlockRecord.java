package dev.clicksieve.domain.limit;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The {@link BlockMark}s of one key in one window, from which a recount learns what the runs had blocked. */
public final class BlockRecord implements Serializable {
    private final NavigableMap<Long, Boolean> turns = new TreeMap<>();
    private final NavigableMap<Long, Boolean> turnsOfFreeClicks = new TreeMap<>();
    private final Map<List<Long>, Boolean> byTimeAndLine = new HashMap<>();

    /** The order of the marks does not matter. */
    public void add(BlockMark mark) {
        if (mark.line() == BlockMark.TURN) {
            (mark.isFree() ? turnsOfFreeClicks : turns).put(mark.millis(), mark.isBlocked());
        } else {
            byTimeAndLine.put(List.of(mark.millis(), mark.line()), mark.isBlocked());
        }
    }

    /** A click that never reached the budget has the fate that one of its time would have had. */
    public boolean wasBlocked(boolean isFree, long millis, long line) {
        Map.Entry<Long, Boolean> turn = (isFree ? turnsOfFreeClicks : turns).floorEntry(millis);
        return byTimeAndLine.getOrDefault(List.of(millis, line), turn != null && turn.getValue());
    }
}
