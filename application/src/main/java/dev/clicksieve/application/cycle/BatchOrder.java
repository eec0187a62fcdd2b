package dev.clicksieve.application.cycle;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.join.Joining;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.order.Merge;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The order of the lines of one plan. A batch that merges several logs takes only the beginning of what it has read. */
final class BatchOrder {
    private final Source.Plan plan;
    private final List<String> sequences;
    private final Map<String, Long> heads;
    private final @Nullable Rounds rounds;
    private final @Nullable ForJoins joins;
    private List<SliceOutline> outlines = List.of();
    private List<SlicePlace> places = List.of();

    /** As {@link Joining} has them. */
    record ForJoins(RoundTicks ticks, List<Long> sourceStarts) {}

    /**
     * @param heads as {@link Merge#of} takes them
     * @param rounds is null for a pipeline in which the order does not matter
     * @param joins is null for a batch that has nothing to do with joins
     */
    BatchOrder(Source.Plan plan, Map<String, Long> heads, @Nullable Rounds rounds, @Nullable ForJoins joins) {
        this.joins = joins;
        this.plan = plan;
        this.sequences = plan.slices().stream().map(plan.sequences()::of).toList();
        this.heads = heads;
        this.rounds = rounds;
    }

    /** For a batch whose slices the driver does not have. */
    static BatchOrder asGiven(@Nullable ForJoins joins) {
        return new BatchOrder(new Source.Plan(List.of(), Map.of(), 0, false, Optional.empty()), Map.of(), null, joins);
    }

    /** It is null unless there is something to merge. Joins need the keys of the lines even in a single log. */
    @Nullable
    Rounds rounds() {
        return isJoined()
                        || Stream.concat(sequences.stream(), heads.keySet().stream())
                                        .distinct()
                                        .count()
                                > 1
                ? rounds
                : null;
    }

    boolean isJoined() {
        return joins != null;
    }

    List<SlicePlace> merge(List<SliceOutline> ofSlices) {
        outlines = ofSlices;
        places = Merge.of(outlines, sequences, heads);
        return places;
    }

    /** It has the ticks as far as the batch goes. */
    Joining joining(WaitingLines lines) {
        RoundTicks ticks = requireNonNull(joins).ticks;
        int wholeRounds = MergeOrder.roundOf(
                places.stream().mapToLong(SlicePlace::last).min().orElse(0));
        return new Joining(lines, heads.isEmpty() ? ticks : ticks.endingAfter(wholeRounds), joins.sourceStarts);
    }

    /** What a recount needs to repeat the batch. */
    Round roundOf(Taken taken, JoinChanges changes) {
        if (rounds == null) {
            return Round.NONE;
        }
        return joins == null
                ? taken.round()
                : taken.round()
                        .with(new Round.Settling(
                                joins.ticks.rounds().get(0).own().tick(), changes.lastMillis()));
    }

    Taken taken(List<SliceReport> reports) {
        return new Taken(IntStream.range(0, sequences.size())
                .mapToObj(i -> new ReadSlice(
                        plan.slices().get(i),
                        sequences.get(i),
                        outlines.isEmpty() ? null : outlines.get(i),
                        reports.get(i)))
                .toList());
    }

    /** What a batch takes of the slices that it has read. */
    record Taken(List<ReadSlice> read) {
        List<Slice> slices() {
            return read.stream()
                    .filter(ReadSlice::isTaken)
                    .map(ReadSlice::slice)
                    .toList();
        }

        List<SliceReport> reports() {
            return read.stream()
                    .filter(ReadSlice::isTaken)
                    .map(ReadSlice::report)
                    .toList();
        }

        long bytes() {
            return read.stream()
                    .mapToLong(one -> one.slice().bytes() - one.bytesLeft())
                    .sum();
        }

        Map<String, List<ReadSlice>> bySequence() {
            return read.stream().collect(Collectors.groupingBy(ReadSlice::sequence));
        }

        /**
         * The plan of just these lines.
         *
         * @param giveBack does what {@link Source#giveBack} does
         */
        Source.Plan shorten(
                Source.Plan plan, BiFunction<Source.Plan, Map<String, Long>, Map<String, String>> giveBack) {
            Map<String, Long> offsets = new HashMap<>();
            Map<String, Long> backlogs = new HashMap<>(plan.sequences().backlogs());
            read.stream().filter(one -> one.bytesLeft() > 0).forEach(one -> {
                offsets.putIfAbsent(one.slice().log(), one.takenEnd());
                backlogs.merge(one.sequence(), one.bytesLeft(), Long::sum);
            });
            return offsets.isEmpty()
                    ? plan
                    : new Source.Plan(
                            slices(),
                            giveBack.apply(plan, offsets),
                            plan.backlogBytes()
                                    + read.stream()
                                            .mapToLong(ReadSlice::bytesLeft)
                                            .sum(),
                            false,
                            plan.trouble(),
                            new Sequences(plan.sequences().byLog(), backlogs));
        }

        Round round() {
            return Round.fuse(read.stream()
                    .filter(one -> one.isTaken() && !one.slice().log().isEmpty())
                    .map(one -> new Round(
                            List.of(new Round.Reach(
                                    one.slice().log(), one.slice().offset(), one.takenEnd())),
                            one.report().times().stream()
                                    .map(ClickTimes::span)
                                    .reduce(TimeSpan.NONE, TimeSpan::extendedTo)))
                    .toList());
        }
    }
}
