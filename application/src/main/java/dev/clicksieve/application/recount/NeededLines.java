package dev.clicksieve.application.recount;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.query.History;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Says which lines a recount needs, by the store's record, and whether the source still holds them all. */
final class NeededLines {
    private final RecountScope scope;
    private final History history;

    /** For each log, one range that holds all its lines that are needed. */
    private final Map<String, LogRange> needed = new TreeMap<>();

    /** The first offset of each log that has had no line with a time. */
    private final Map<String, Long> untimed = new TreeMap<>();

    /** Read the history before the target, which then covers every line that the history has. */
    NeededLines(RecountScope scope, History history) {
        this.scope = scope;
        this.history = history;
        TimeSpan times = scope.neededTimes();
        Set<String> timed = new HashSet<>();
        history.forEachRange(range -> {
            if (scope.isWhole() || range.times().overlaps(times)) {
                needed.merge(range.log(), range, LogRange::plus);
            }
            if (range.times().isEmpty()) {
                untimed.merge(range.log(), range.firstOffset(), Math::min);
            } else if (range.hasClicks()) {
                timed.add(range.log());
            }
        });
        untimed.keySet().removeAll(timed);
    }

    /** Says why the recount cannot be done, if it needs lines that the source no longer holds. */
    Optional<String> error(ReplaySource source) {
        List<String> missing = needed.values().stream()
                .filter(range -> !range.log().equals(LogRange.UNRECORDED)
                        && !range.marksOfGap()
                                .map(source::hasRegained)
                                .orElseGet(() -> source.covers(range.log(), range.firstOffset())))
                .map(range -> (range.marksOfGap().isPresent()
                                ? "the lines of a gap that a run went past"
                                : nameOf(range.log(), source))
                        + describe(range))
                .toList();
        if (!missing.isEmpty()) {
            return Optional.of(
                    "the source no longer holds all the lines that this recount needs: " + SafeText.some(missing)
                            + (scope.neededTimes().equals(scope.replacedTimes())
                                    ? ""
                                    : "; its " + (scope.pipeline().joins().isEmpty() ? "limits" : "rules")
                                            + " also depend on clicks outside the range")
                            + "; choose other windows with --count, --from and --to, or put missing log files back");
        } else if (!needed.containsKey(LogRange.UNRECORDED)) {
            return Optional.empty();
        } else if (scope.needsTimes() && !scope.pipeline().hasTimesInLines()) {
            return Optional.of(unproven("it did not keep their times of arrival"));
        }
        List<String> gone = source.goal().logs().values().stream()
                .filter(log -> log.heldFrom() == Replay.HeldLog.GONE)
                .map(Replay.HeldLog::name)
                .toList();
        return gone.isEmpty()
                ? Optional.empty()
                : Optional.of(unproven("the source no longer holds " + SafeText.some(gone)));
    }

    /** Lines without a record are known to be there only if the recount has read as many lines as all runs. */
    Optional<String> errorAfterReading(ReplaySource source, Ledger recounted) {
        long read = source.goal().target().ledger().read();
        return error(source)
                .or(() -> needed.containsKey(LogRange.UNRECORDED) && recounted.read() != read
                        ? Optional.of(unproven("the source has given " + SafeText.number(recounted.read())
                                + " lines, where the ledger has " + SafeText.number(read)))
                        : Optional.empty());
    }

    /** A log whose lines were all skipped or rejected is in no window, but might be by today's rules. */
    Optional<String> warning(ReplaySource source) {
        List<String> gone = untimed.entrySet().stream()
                .filter(log -> !source.covers(log.getKey(), log.getValue()))
                .map(log -> nameOf(log.getKey(), source))
                .toList();
        return gone.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "these logs have gone and are left out; none of their lines had a time that could be read: "
                                + SafeText.some(gone));
    }

    private String unproven(String cause) {
        return "the store cannot prove that the source holds every line of these windows, because "
                + history.whyUnrecorded() + ", and "
                + cause + "; windows from "
                + requireNonNull(needed.get(LogRange.UNRECORDED))
                        .times()
                        .endIn(scope.pipeline().zone())
                        .orElseThrow() + " on do not depend on those lines";
    }

    private String describe(LogRange range) {
        TimeSpan times = range.times();
        ZoneId zone = scope.pipeline().zone();
        return times.isEmpty() || !scope.needsTimes()
                ? ""
                : (range.hasClicks() ? " (clicks" : " (probably")
                        + times.startIn(zone).map(start -> " from " + start).orElse("")
                        + times.endIn(zone).map(end -> " to " + end).orElse("") + ")";
    }

    private static String nameOf(String log, ReplaySource source) {
        return switch (log) {
            case LogRange.UNPLACED -> "lines that came from a sink, or out of their log's order";
            case LogRange.FORGOTTEN -> "old lines that the store can no longer trace";
            default ->
                Optional.ofNullable(source.goal().logs().get(log))
                        .map(Replay.HeldLog::name)
                        .orElse("a log of an earlier source");
        };
    }
}
