package dev.clicksieve.application.limit;

import dev.clicksieve.domain.limit.BlockRecord;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.SpendJournal.Precedent;
import java.io.Serializable;
import java.util.Map;

/**
 * The decisions of the runs that one batch of a recount keeps to.
 *
 * @param byLimit by a budget's name and then by the start of a window; a window that is judged afresh is left out
 */
public record Precedents(Map<String, Map<Long, OfWindow>> byLimit) implements Serializable {
    public static final Precedents NONE = new Precedents(Map.of());

    /**
     * The records of one window's keys.
     *
     * @param otherwise what holds for a click that was not blocked
     */
    public record OfWindow(Map<KeyedMark.Key, BlockRecord> byKey, Precedent otherwise) implements Serializable {
        public Precedent of(KeyedMark.Key key, boolean isFree, long millis, long line) {
            BlockRecord record = byKey.get(key);
            return record != null && record.wasBlocked(isFree, millis, line) ? Precedent.BLOCKED : otherwise;
        }
    }

    public Map<Long, OfWindow> of(Limit limit) {
        return byLimit.getOrDefault(limit.name(), Map.of());
    }
}
