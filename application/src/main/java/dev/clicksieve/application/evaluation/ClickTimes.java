package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.time.TimeSpan;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines of one slice whose click times fall into one hour.
 *
 * @param firstOffset where the first of them starts
 * @param lastOffset where the last of them starts
 */
public record ClickTimes(long firstOffset, long lastOffset, TimeSpan span) implements Serializable {
    public static final long HOUR_SECONDS = 3600;

    public static long hourOf(long millis) {
        return Math.floorDiv(millis, HOUR_SECONDS * 1000);
    }

    /** Gathers the times of a slice's clicks, in log order. */
    public static final class Builder {
        /** The clicks of any further hours of a slice share one span, so that scattered times take bounded room. */
        private static final int MOST_HOURS = 256;

        private final Map<Long, Extremes> byHour = new LinkedHashMap<>();
        private Extremes current = new Extremes(0);

        private static final class Extremes {
            final long firstOffset;
            long lastOffset;
            long earliest = Long.MAX_VALUE;
            long latest = Long.MIN_VALUE;

            Extremes(long firstOffset) {
                this.firstOffset = firstOffset;
            }
        }

        public void add(long millis, long offset) {
            if (millis < current.earliest || millis > current.latest) {
                if (byHour.isEmpty() || hourOf(millis) != hourOf(current.latest)) {
                    long hour = byHour.size() < MOST_HOURS || byHour.containsKey(hourOf(millis))
                            ? hourOf(millis)
                            : Long.MAX_VALUE;
                    current = byHour.computeIfAbsent(hour, unused -> new Extremes(offset));
                }
                current.earliest = Math.min(current.earliest, millis);
                current.latest = Math.max(current.latest, millis);
            }
            current.lastOffset = offset;
        }

        /** Returns what has been gathered, and starts again for the next slice. */
        public List<ClickTimes> take() {
            List<ClickTimes> times = byHour.values().stream()
                    .map(hour -> new ClickTimes(
                            hour.firstOffset, hour.lastOffset, TimeSpan.ofMillis(hour.earliest, hour.latest)))
                    .toList();
            byHour.clear();
            current = new Extremes(0);
            return times;
        }
    }
}
