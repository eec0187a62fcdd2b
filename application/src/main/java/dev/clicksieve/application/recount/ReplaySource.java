package dev.clicksieve.application.recount;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.cycle.ReplayCut;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.History;
import dev.clicksieve.domain.recount.RecountScope;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The source of a recount: the lines that runs have read, up to a target, and in the order in which they did. It stops on the way wherever bans were lifted
 * by hand. Each log has a mark, which says from which offset and up to which its lines have been given.
 */
final class ReplaySource implements Source {
    private final Replay replay;
    private final RecountState state;
    private final Map<String, ReadRange> given = new HashMap<>();
    private final Map<Map<String, String>, Boolean> regained = new HashMap<>();
    private final RecordedOrder order;
    private SkippedLines skipped = SkippedLines.NONE;
    private @Nullable Goal goal;

    /** No line is passed over while one from before this time waits for a join, in epoch seconds. */
    private long settlesUntil = Long.MIN_VALUE;

    private RecordedOrder.@Nullable Next next;
    private boolean merges;
    private boolean isLastPlan;
    private boolean hasArrived;

    private record ReadRange(long first, long end) {
        static ReadRange parse(String mark) {
            String[] words = mark.split(" ", 2);
            return new ReadRange(Long.parseLong(words[0]), Long.parseLong(words[1]));
        }
    }

    /**
     * Where the reading stops next.
     *
     * @param logs by id, in the order in which they are read
     * @param lift where the logs stood at a lift of bans that comes before the target
     */
    record Goal(RecountState.Target target, Map<String, Replay.HeldLog> logs, Optional<Map<String, Long>> lift) {
        long endOf(Replay.HeldLog log) {
            return Math.min(log.end(), lift.orElse(Map.of()).getOrDefault(log.id(), Long.MAX_VALUE));
        }

        /** Whether the reading stops before the end of a round. An old round may have logs that are gone by now. */
        boolean isBefore(Round.Numbered next) {
            boolean isNew = next.number() >= target.nextRound();
            return (isNew || lift.isPresent())
                    && next.round().reaches().stream()
                            .anyMatch(reach -> Optional.ofNullable(logs.get(reach.log()))
                                    .map(log -> endOf(log) < reach.to())
                                    .orElse(isNew));
        }
    }

    ReplaySource(Replay replay, RecountState state) {
        this.replay = replay;
        this.state = state;
        this.order = new RecordedOrder(replay, state);
    }

    /** Passes over the lines that a scope cannot depend on. Call it before the first plan. */
    void skipFor(RecountScope scope, History history) {
        skipped = SkippedLines.of(scope, goal().logs().values(), replay, history);
        if (!scope.pipeline().joins().isEmpty() && scope.neededTimes().hasEnd()) {
            settlesUntil = scope.neededTimes().to();
        }
    }

    /** Makes the next plan look how far the runs have come by then. */
    void forgetGoal() {
        goal = null;
        isLastPlan = false;
        hasArrived = false;
    }

    Goal goal() {
        if (goal == null) {
            RecountState.Target target = state.target();
            Map<String, Replay.HeldLog> logs = new LinkedHashMap<>();
            replay.logsAt(target.position()).forEach(log -> logs.put(log.id(), log));
            goal = new Goal(target, logs, state.offsetsAtNextLift(target));
        }
        return goal;
    }

    /** Whether all lines up to the goal have been committed. */
    boolean hasArrived() {
        return hasArrived;
    }

    /** Whether every line of a log from this offset on has been given, or still can be. */
    boolean covers(String id, long offset) {
        Replay.HeldLog log = goal().logs().get(id);
        return log != null
                && offset >= (canContinue(log) ? requireNonNull(given.get(id)).first() : log.heldFrom());
    }

    /** Whether the logs that a gap lacked are back. The answer is kept, as finding it means looking at every file. */
    boolean hasRegained(Map<String, String> marks) {
        return regained.computeIfAbsent(marks, replay::hasRegained);
    }

    @Override
    public void resume(Map<String, String> position) {
        given.clear();
        order.startOver();
        position.forEach((log, mark) -> {
            if (!log.equals(RecountState.REACHED)) {
                given.put(log, ReadRange.parse(mark));
            }
        });
        forgetGoal();
    }

    @Override
    public Plan plan(Budget budget) {
        Goal current = goal();
        requireNotAheadOf(current);
        merges = budget.merges();
        Map<String, ReplayCut.Piece> waiting = piecesUpTo(current::endOf);
        next = budget.merges()
                ? order.next(waiting, budget.bytes(), current::isBefore)
                : new RecordedOrder.Next(List.copyOf(waiting.values()), Rounds.ONE, new RecordedTicks(), false);
        ReplayCut cut = new ReplayCut(
                replay,
                next.pieces(),
                next.isWhole() ? new Budget(budget.bytes(), budget.sliceBytes(), Optional.of(Map.of())) : budget);
        Map<String, String> marks = moveTo(cut.reached());
        return new Plan(
                cut.slices(),
                marks,
                bytesIn(piecesUpTo(Replay.HeldLog::end)),
                false,
                Optional.empty(),
                cut.sequences());
    }

    /** Those of the last plan. */
    Rounds rounds() {
        return requireNonNull(next).rounds();
    }

    /** Those of the last plan. Lines that were read without joins settle as in a drain at this time. */
    RoundTicks ticks(long now) {
        return requireNonNull(next).ticks().build(now);
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        Map<String, String> marks = new HashMap<>(last.marks());
        marks.putAll(moveTo(offsets));
        return marks;
    }

    @Override
    public void committed() {
        hasArrived = isLastPlan;
        order.committed();
    }

    @Override
    public void close() {}

    /** Notes that some logs have been given up to these offsets, and returns the marks that say so. */
    private Map<String, String> moveTo(Map<String, Long> ends) {
        Goal current = goal();
        Map<String, String> marks = new HashMap<>();
        ends.forEach((id, end) -> {
            Replay.HeldLog log = requireNonNull(current.logs().get(id));
            long first = canContinue(log) ? requireNonNull(given.get(id)).first() : log.heldFrom();
            given.put(id, new ReadRange(first, end));
            marks.put(id, first + " " + end);
        });
        // Whether lines are left waiting shows only after their batch, so one more plan follows.
        isLastPlan = piecesUpTo(current::endOf).isEmpty() && (settlesUntil == Long.MIN_VALUE || ends.isEmpty());
        marks.put(
                RecountState.REACHED,
                isLastPlan && current.lift().isEmpty() ? current.target().commit() : "");
        return marks;
    }

    /** Whether the source still holds the lines of a log that follow those which have been given, if any follow. */
    private boolean canContinue(Replay.HeldLog log) {
        ReadRange lines = given.get(log.id());
        return lines != null && lines.end() >= Math.min(log.heldFrom(), log.end());
    }

    private long nextOffsetOf(Replay.HeldLog log) {
        return canContinue(log) ? requireNonNull(given.get(log.id())).end() : log.heldFrom();
    }

    /**
     * The next lines of each log that has any before an end. A merge goes on in all logs until none has a line that is
     * needed, because any line may bear on those that were judged after it.
     */
    private Map<String, ReplayCut.Piece> piecesUpTo(ToLongFunction<Replay.HeldLog> end) {
        Collection<Replay.HeldLog> logs = goal().logs().values();
        boolean skipsTheLast = !merges
                || (logs.stream().allMatch(log -> skipped.hasNoneNeeded(log.id(), nextOffsetOf(log)))
                        && (settlesUntil == Long.MIN_VALUE
                                || Math.floorDiv(state.earliestWaiting(), 1000) >= settlesUntil));
        Map<String, ReplayCut.Piece> pieces = new LinkedHashMap<>();
        for (Replay.HeldLog log : logs) {
            long first = skipped.pastTheFirst(log.id(), nextOffsetOf(log));
            long from = skipsTheLast ? skipped.pastTheLast(log.id(), first) : first;
            long until = end.applyAsLong(log);
            long to = merges ? until : Math.min(until, skipped.nextUnneeded(log.id(), from));
            if (from < to) {
                pieces.put(log.id(), new ReplayCut.Piece(log.id(), from, to, until));
            }
        }
        return pieces;
    }

    private long bytesIn(Map<String, ReplayCut.Piece> pieces) {
        return pieces.values().stream()
                .mapToLong(piece -> (piece.to() - piece.from()) * replay.bytesPerOffset(piece.log()))
                .sum();
    }

    /** A run that reads lost lines again may know their logs by other ids, and the recount would count them twice. */
    private void requireNotAheadOf(Goal current) {
        given.forEach((id, lines) -> {
            Replay.HeldLog log = current.logs().get(id);
            if (log == null || log.end() < lines.end()) {
                throw new Refusal(
                        "the pipeline's position in the source has gone back during the recount, so nothing was replaced; recount again");
            }
        });
    }
}
