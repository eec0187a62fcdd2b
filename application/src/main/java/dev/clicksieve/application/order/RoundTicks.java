package dev.clicksieve.application.order;

import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.order.MergeOrder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ticks of one batch. A run has one. A recount repeats those of the runs, among which are commits that read no line.
 *
 * @param before those before the first round
 */
public record RoundTicks(List<Tick> before, List<OfRound> rounds) implements Serializable {
    /** A round's own settling, and the ticks between it and the next round. */
    public record OfRound(Round.Settling own, List<Tick> after) implements Serializable {
        public List<Tick> all() {
            return Stream.concat(Stream.of(own.tick()), after.stream()).toList();
        }
    }

    public static RoundTicks of(Tick tick) {
        return new RoundTicks(
                List.of(), List.of(new OfRound(new Round.Settling(tick, Round.Settling.NO_LAST_LINE), List.of())));
    }

    /** That of the round which has read the line with this {@link MergeOrder}. */
    public Round.Settling settlingOf(long order) {
        return rounds.get(Math.min(MergeOrder.roundOf(order), rounds.size() - 1))
                .own();
    }

    public List<Tick> all() {
        return Stream.concat(before.stream(), rounds.stream().flatMap(round -> round.all().stream()))
                .toList();
    }

    /** The ticks of a batch that ends inside a round, after so many whole ones. */
    public RoundTicks endingAfter(int wholeRounds) {
        if (wholeRounds >= rounds.size()) {
            return this;
        }
        Tick last = rounds.get(wholeRounds).own.tick();
        List<OfRound> taken = new ArrayList<>(rounds.subList(0, wholeRounds));
        taken.addAll(of(last.logs() == Tick.Logs.DOWN ? last : last.with(Tick.Logs.BEHIND)).rounds);
        return new RoundTicks(before, taken);
    }
}
