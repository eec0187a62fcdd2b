package dev.clicksieve.domain.table;

import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A digest of the rows that one version of a table with {@link Periods} has in force at each moment. It is the sum of a
 * digest of each row, so two versions can be compared without their rows.
 *
 * @param starts the times at which any row starts, ascending, in epoch milliseconds
 * @param steps what the digest grows by at each of them
 */
public record RowsInForce(List<Long> starts, List<Long> steps) {

    /** The click times at which another version has other rows in force. */
    public TimeSpans timesChangedIn(RowsInForce other) {
        NavigableMap<Long, Long> differences = new TreeMap<>();
        addTo(differences, 1);
        other.addTo(differences, -1);
        List<TimeSpan> changed = new ArrayList<>();
        long difference = 0;
        for (Map.Entry<Long, Long> step : differences.entrySet()) {
            difference += step.getValue();
            if (difference != 0) {
                Long next = differences.higherKey(step.getKey());
                changed.add(new TimeSpan(
                        step.getKey() == Periods.ALWAYS ? Long.MIN_VALUE : Math.floorDiv(step.getKey(), 1000),
                        next == null ? Long.MAX_VALUE : Math.floorDiv(next - 1, 1000) + 1));
            }
        }
        return TimeSpans.of(changed);
    }

    private void addTo(Map<Long, Long> sums, int sign) {
        for (int i = 0; i < starts.size(); i++) {
            sums.merge(starts.get(i), sign * steps.get(i), Long::sum);
        }
    }
}
