package dev.clicksieve.application.recount;

import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.domain.join.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gathers the ticks of the rounds that one plan of a recount repeats. The plan starts with those since the last round that
 * has given a line. Some of these may have been repeated already, and then settle nothing more.
 */
final class RecordedTicks {
    private final List<Tick> before = new ArrayList<>();
    private final List<Optional<Round.Settling>> own = new ArrayList<>();
    private final List<List<Tick>> after = new ArrayList<>();
    private boolean isLastRecorded;
    private boolean hasAllLines;

    /** Forgets the ticks so far, as the recount has had lines from after them. */
    void startOver() {
        before.clear();
    }

    /** Takes a round whose lines the plan has. */
    void addRound(Round round) {
        own.add(Optional.ofNullable(round.settling()));
        after.add(new ArrayList<>());
        isLastRecorded = round.settling() != null;
    }

    /** Takes a round of which the plan has no line. */
    void addTick(Round round) {
        if (round.settling() != null) {
            (after.isEmpty() ? before : after.get(after.size() - 1))
                    .add(round.settling().tick());
            isLastRecorded = true;
        } else if (!round.reaches().isEmpty()) {
            isLastRecorded = false;
        }
    }

    /** Says that the plan ends with the last line that the runs have read. */
    void end() {
        hasAllLines = true;
    }

    /** The rounds of runs that had no joins are taken for those of a drain at this time. */
    RoundTicks build(long now) {
        Round.Settling drain = new Round.Settling(new Tick(now, true, Tick.Logs.BEHIND), Round.Settling.NO_LAST_LINE);
        List<RoundTicks.OfRound> rounds = new ArrayList<>();
        for (int round = 0; round < Math.max(1, own.size()); round++) {
            List<Tick> later = new ArrayList<>(round < own.size() ? after.get(round) : List.of());
            if (round >= own.size() - 1 && hasAllLines && !isLastRecorded) {
                later.add(drain.tick().with(Tick.Logs.CAUGHT_UP));
            }
            rounds.add(
                    new RoundTicks.OfRound(round < own.size() ? own.get(round).orElse(drain) : drain, later));
        }
        return new RoundTicks(before, rounds);
    }
}
