package dev.clicksieve.application.commit;

import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Some lines of one log that have been committed. These records show which click times a log had, also after it has
 * gone.
 *
 * @param log as {@link Slice#log} gives it, or one of the names that this class has for other lines
 * @param firstOffset where the first of these lines starts
 * @param times is empty in a range that only says where a slice starts
 * @param hasClicks is false if the times are only a guess
 */
public record LogRange(String log, long firstOffset, TimeSpan times, boolean hasClicks, Extent extent) {
    /** Lines whose place in the source is not known, such as those of a sink. */
    public static final String UNPLACED = "";

    /** Lines of which the store has no better record, because none was kept or it has been lost. */
    public static final String UNRECORDED = "unrecorded";

    /** Old lines that no recount can take again, as the store has forgotten their logs or the lifts of their bans. */
    public static final String FORGOTTEN = "forgotten";

    private static final String GAP = "gap ";

    /** Makes a range whose extent is not known. */
    public LogRange(String log, long firstOffset, TimeSpan times, boolean hasClicks) {
        this(log, firstOffset, times, hasClicks, Extent.unknownFrom(firstOffset));
    }

    /**
     * The ranges of a batch. A sink's batch has reports, but no slices. If the batch has no click at all, as under a
     * wrong time pattern, its rejected lines are taken to be of the time of their reading.
     *
     * @param rules as an {@link Extent} has them
     */
    public static List<LogRange> of(List<Slice> slices, List<SliceReport> reports, long rules, Instant now) {
        List<LogRange> ranges = new ArrayList<>();
        boolean hasClicks = reports.stream().anyMatch(report -> !report.times().isEmpty());
        for (int i = 0; i < reports.size(); i++) {
            SliceReport report = reports.get(i);
            String log = i < slices.size() ? slices.get(i).log() : UNPLACED;
            long start = i < slices.size() ? slices.get(i).offset() : 0;
            long end = i < slices.size() ? slices.get(i).end() : 0;
            ranges.add(new LogRange(log, start, TimeSpan.NONE, false, new Extent(end, rules, 0)));
            for (ClickTimes hour : report.times()) {
                ranges.add(new LogRange(
                        log, hour.firstOffset(), hour.span(), true, new Extent(hour.lastOffset() + 1, rules, 0)));
            }
            if (!hasClicks && !report.rejects().isEmpty()) {
                ranges.add(new LogRange(log, start, TimeSpan.ofSecond(now.getEpochSecond()), false));
            }
        }
        return ranges;
    }

    /** The times of the clicks among some ranges. */
    public static TimeSpans clickTimesOf(Collection<LogRange> ranges) {
        return TimeSpans.of(
                ranges.stream().filter(LogRange::hasClicks).map(LogRange::times).toList());
    }

    /** The lines of a gap, which no count has. */
    public static LogRange of(Committer.Gap gap, TimeSpan times) {
        return new LogRange(GAP + Json.write(gap.marks()), 0, times, false);
    }

    /** The {@link Committer.Gap#marks} of a range that stands for a gap. */
    public Optional<Map<String, String>> marksOfGap() {
        return log.startsWith(GAP) ? Optional.of(Json.readObject(log.substring(GAP.length()))) : Optional.empty();
    }

    /** The smallest range of the same log that holds both. */
    public LogRange plus(LogRange other) {
        return new LogRange(
                log,
                Math.min(firstOffset, other.firstOffset),
                times.extendedTo(other.times),
                hasClicks || other.hasClicks,
                extent.end() <= other.extent.end()
                        ? extent.followedBy(other.extent, other.firstOffset)
                        : other.extent.followedBy(extent, firstOffset));
    }
}
