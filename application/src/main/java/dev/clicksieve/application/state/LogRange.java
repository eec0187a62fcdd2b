package dev.clicksieve.application.state;

import dev.clicksieve.application.evaluation.Evaluator;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.ArrayList;
import java.util.List;

/**
 * Some lines of one log that have been committed. These records show which click times a log had, also after it has gone.
 *
 * @param log as {@link Slice#log} gives it, or one of the constants here
 * @param firstOffset where the first of these lines starts
 * @param times is empty in the range that stands for all lines, with a time or without
 */
public record LogRange(String log, long firstOffset, TimeSpan times) {
    /** Lines whose place in the source is not known, such as those of a sink. */
    public static final String UNPLACED = "";

    /** Lines of which the store has no better record, because format 1 kept none or because the record has been lost. */
    public static final String UNRECORDED = "unrecorded";

    /** Lines that the source had deleted before any run read them. */
    public static final String SKIPPED = "skipped";

    /** The ranges of a batch. A sink's batch has reports, but no slices. */
    public static List<LogRange> of(List<Slice> slices, List<Evaluator.SliceReport> reports) {
        List<LogRange> ranges = new ArrayList<>();
        for (int i = 0; i < reports.size(); i++) {
            String log = i < slices.size() ? slices.get(i).log() : UNPLACED;
            ranges.add(new LogRange(log, i < slices.size() ? slices.get(i).offset() : 0, TimeSpan.NONE));
            reports.get(i).times().forEach(hour -> ranges.add(new LogRange(log, hour.firstOffset(), hour.span())));
        }
        return ranges;
    }

    /** The smallest range of the same log that holds both. */
    public LogRange plus(LogRange other) {
        return new LogRange(log, Math.min(firstOffset, other.firstOffset), times.extendedTo(other.times));
    }
}
