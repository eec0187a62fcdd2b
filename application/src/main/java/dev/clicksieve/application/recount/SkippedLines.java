package dev.clicksieve.application.recount;

import dev.clicksieve.application.commit.Extent;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.query.History;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The lines that a recount of a range passes over: those of each log before the first and after the last that the store's
 * record puts near the range. Lines that runs read after the recount has begun are never among them.
 */
final class SkippedLines {
    static final SkippedLines NONE = new SkippedLines(Map.of());

    private final Map<String, Wanted> byLog;

    /**
     * @param from the lines before this offset are skipped
     * @param to the lines from this offset up to the end are not needed for their own sake
     */
    private record Wanted(long from, long to, long end) {}

    private SkippedLines(Map<String, Wanted> byLog) {
        this.byLog = byLog;
    }

    /** Read the logs before the history, which then covers all their lines. */
    static SkippedLines of(RecountScope scope, Collection<Replay.HeldLog> logs, Replay replay, History history) {
        TimeSpan times = scope.timesToRead();
        if (times.equals(TimeSpan.ALL)) {
            return NONE;
        }
        Map<String, List<LogRange>> ranges = new HashMap<>();
        history.forEachRange(range ->
                ranges.computeIfAbsent(range.log(), unused -> new ArrayList<>()).add(range));
        if (ranges.getOrDefault(LogRange.UNRECORDED, List.of()).stream()
                .anyMatch(range -> range.times().overlaps(times))) {
            return NONE;
        }
        // In a merge, a line that is dated after the range delays the rest of its log, so it is not skipped either.
        TimeSpan ofFirst = scope.pipeline().keyedRules().isEmpty() ? times : new TimeSpan(times.from(), Long.MAX_VALUE);
        long rules = Extent.rulesOf(scope.pipeline());
        return new SkippedLines(logs.stream().collect(Collectors.toMap(Replay.HeldLog::id, log -> {
            List<LogRange> ofLog = ranges.getOrDefault(log.id(), List.of());
            long unsureUntil = replay.wasEdited(log.id()) ? Long.MAX_VALUE : unsureUntil(log, ofLog, rules);
            long from = unsureUntil > log.heldFrom() || !ofFirst.hasStart() ? 0 : startOf(ofFirst, ofLog);
            return new Wanted(
                    Math.min(from, log.end()),
                    Math.min(Math.max(unsureUntil, endOf(times, ofLog)), log.end()),
                    log.end());
        })));
    }

    /** Whether a log has no line from this offset on that is needed for its own sake. */
    boolean hasNoneNeeded(String log, long offset) {
        Wanted wanted = byLog.get(log);
        return wanted == null || pastTheFirst(log, offset) >= wanted.to;
    }

    /** The offset, or the end of a log's first skipped lines if it lies among them. */
    long pastTheFirst(String log, long offset) {
        Wanted wanted = byLog.get(log);
        return wanted == null ? offset : Math.max(offset, wanted.from);
    }

    /** The offset, or the end of a log's last skipped lines if it lies among them. */
    long pastTheLast(String log, long offset) {
        Wanted wanted = byLog.get(log);
        return wanted == null || offset < wanted.to ? offset : Math.max(offset, wanted.end);
    }

    /** Where the next lines start that are not needed for their own sake, if there are any after this offset. */
    long nextUnneeded(String log, long offset) {
        Wanted wanted = byLog.get(log);
        return wanted != null && offset < wanted.to && wanted.to < wanted.end ? wanted.to : Long.MAX_VALUE;
    }

    /**
     * The offset before which a log may have lines whose times are not on record. The ranges without times stand for whole
     * slices, and so cover the lines that had no time too.
     */
    private static long unsureUntil(Replay.HeldLog log, List<LogRange> ranges, long rules) {
        return ranges.stream()
                .filter(range -> range.times().isEmpty())
                .reduce(LogRange::plus)
                .map(all -> Math.max(all.firstOffset(), all.extent().unsureUntil(rules)))
                .orElse(log.end());
    }

    private static long startOf(TimeSpan times, List<LogRange> ranges) {
        return ranges.stream()
                .filter(range -> range.times().overlaps(times))
                .mapToLong(LogRange::firstOffset)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private static long endOf(TimeSpan times, List<LogRange> ranges) {
        return ranges.stream()
                .filter(range -> range.times().overlaps(times))
                .mapToLong(range -> range.extent().end())
                .max()
                .orElse(0);
    }
}
