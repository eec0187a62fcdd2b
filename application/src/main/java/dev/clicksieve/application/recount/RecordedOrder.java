package dev.clicksieve.application.recount;

import static dev.clicksieve.application.order.Round.Numbered.UNRECORDED;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.cycle.ReplayCut;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the rounds that the runs have committed. The lines before the first that is on record are one round, and
 * so are any after the last.
 */
final class RecordedOrder {
    private final Replay replay;
    private final RecountState state;
    private @Nullable Round unrecorded;

    /** The recount has had lines of the round with this number, and all lines of the earlier ones. */
    private long first = UNRECORDED;

    private long firstOfLastPlan = UNRECORDED;

    /**
     * The lines of one or more rounds.
     *
     * @param isWhole whether they have to be planned together; otherwise they are of one round, which may take several plans
     */
    record Next(List<ReplayCut.Piece> pieces, Rounds rounds, RecordedTicks ticks, boolean isWhole) {}

    RecordedOrder(Replay replay, RecountState state) {
        this.replay = replay;
        this.state = state;
    }

    /**
     * Takes one round, and the following ones as long as all fit.
     *
     * @param isAhead tells a round that lies beyond the lines which are wanted
     */
    Next next(Map<String, ReplayCut.Piece> waiting, long bytes, Predicate<Round.Numbered> isAhead) {
        Selection selection = new Selection(waiting, Math.min(bytes, CarriedSlice.MOST_BATCH_BYTES));
        boolean isBeyond = false;
        for (Iterator<Round.Numbered> rounds = roundsOf(waiting.values()); rounds.hasNext(); ) {
            Round.Numbered next = rounds.next();
            Round round = next.round();
            boolean isRecorded = next.number() != Long.MAX_VALUE;
            isBeyond |= isRecorded && isAhead.test(next);
            if (selection.rounds == 0 && !isBeyond && isRecorded && selection.hasBegun(round)) {
                firstOfLastPlan = next.number();
                selection.ticks.startOver();
            }
            if (selection.hasLinesOf(round)) {
                if (!selection.add(round)) {
                    return selection.finish();
                }
            } else if (!isBeyond && isRecorded) {
                selection.ticks.addTick(round);
            }
        }
        selection.ticks.end();
        return selection.finish();
    }

    void committed() {
        first = firstOfLastPlan;
    }

    /** Call it when the recount's own position may have gone back. */
    void startOver() {
        first = UNRECORDED;
    }

    private Iterator<Round.Numbered> roundsOf(Collection<ReplayCut.Piece> waiting) {
        Round all = roundOf(waiting, ReplayCut.Piece::to);
        Round before = unrecorded == null ? unrecordedAmong(waiting) : unrecorded;
        unrecorded = before;
        io.vavr.collection.Stream<Round.Numbered> recorded =
                io.vavr.collection.Stream.ofAll(() -> state.roundsFrom(first));
        // Rounds that were fused from the very start have taken the lines before the record in.
        boolean isFused = recorded.headOption().exists(round -> round.number() == UNRECORDED);
        Round opening = isFused ? Round.fuse(List.of(before, recorded.head().round())) : before;
        return recorded.iterator()
                .drop(isFused ? 1 : 0)
                .transform(rest -> io.vavr.collection.Iterator.concat(
                        first == UNRECORDED
                                ? List.of(new Round.Numbered(UNRECORDED, opening))
                                : List.<Round.Numbered>of(),
                        rest,
                        List.of(new Round.Numbered(Long.MAX_VALUE, all))));
    }

    private Round unrecordedAmong(Collection<ReplayCut.Piece> waiting) {
        Map<String, Long> starts = new HashMap<>();
        state.roundsFrom(UNRECORDED)
                .forEachRemaining(
                        next -> next.round().reaches().forEach(reach -> starts.putIfAbsent(reach.log(), reach.from())));
        return roundOf(waiting, piece -> starts.getOrDefault(piece.log(), piece.to()));
    }

    private static Round roundOf(Collection<ReplayCut.Piece> pieces, ToLongFunction<ReplayCut.Piece> end) {
        return new Round(
                pieces.stream()
                        .map(piece -> new Round.Reach(piece.log(), piece.from(), end.applyAsLong(piece)))
                        .toList(),
                TimeSpan.NONE);
    }

    /** The rounds of one plan. */
    private final class Selection {
        private final Map<String, ReplayCut.Piece> waiting;
        private final Map<String, Long> ends = new LinkedHashMap<>();
        private final Map<String, String> lastLogs = new HashMap<>();
        private final Rounds.Builder builder = new Rounds.Builder();
        private final RecordedTicks ticks = new RecordedTicks();
        private long room;
        private int rounds;

        Selection(Map<String, ReplayCut.Piece> waiting, long room) {
            this.waiting = waiting;
            this.room = room;
        }

        boolean hasLinesOf(Round round) {
            return round.reaches().stream().anyMatch(reach -> bytesOf(reach) > 0);
        }

        /** Whether an earlier plan has had, or passed over, a line of the round. */
        boolean hasBegun(Round round) {
            return round.reaches().stream()
                    .anyMatch(reach -> bytesOf(reach) <= 0
                            || requireNonNull(waiting.get(reach.log())).from() > reach.from());
        }

        /** Returns false if the round has to wait for a later plan. */
        boolean add(Round round) {
            List<Round.Reach> open =
                    round.reaches().stream().filter(reach -> bytesOf(reach) > 0).toList();
            long bytes = open.stream().mapToLong(this::bytesOf).sum();
            if (rounds > 0 && (bytes > room || rounds == MergeOrder.ROUNDS || turnsBack(open))) {
                return false;
            }
            for (Round.Reach reach : open) {
                ends.put(reach.log(), endOf(reach));
                lastLogs.put(replay.sequenceOf(reach.log()), reach.log());
                builder.add(reach.log(), rounds, endOf(reach));
            }
            room -= bytes;
            rounds++;
            ticks.addRound(round);
            return true;
        }

        Next finish() {
            List<ReplayCut.Piece> pieces = new ArrayList<>();
            ends.forEach((log, end) -> {
                ReplayCut.Piece all = requireNonNull(waiting.get(log));
                pieces.add(new ReplayCut.Piece(log, all.from(), end, all.until()));
            });
            return new Next(pieces, builder.build(), ticks, rounds > 1);
        }

        /** A plan has each log once, so it cannot go back to one that another of its sequence has followed. */
        private boolean turnsBack(List<Round.Reach> open) {
            Set<String> begun = new HashSet<>();
            return open.stream().anyMatch(reach -> {
                String sequence = replay.sequenceOf(reach.log());
                boolean goesOn = begun.add(sequence) && reach.log().equals(lastLogs.get(sequence));
                return ends.containsKey(reach.log()) && !goesOn;
            });
        }

        private long endOf(Round.Reach reach) {
            return Math.min(reach.to(), requireNonNull(waiting.get(reach.log())).to());
        }

        private long bytesOf(Round.Reach reach) {
            ReplayCut.Piece all = waiting.get(reach.log());
            return all == null
                    ? 0
                    : (endOf(reach) - ends.getOrDefault(reach.log(), all.from())) * replay.bytesPerOffset(reach.log());
        }
    }
}
