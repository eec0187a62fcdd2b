package dev.clicksieve.engine.join;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.join.Joining;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Takes one batch through the joins, on the driver. The lines that a join releases become further parts, which reach the
 * later joins and the limits at the positions where they went on.
 */
public final class JoinCoordinator {
    final Pipeline pipeline;
    final Sharding sharding;
    final WaitingLines waiting;
    final JoinedBatch executor;
    final BatchParts parts;
    final BatchClock clock;
    final RoundTicks ticks;

    private final JoinsProgress.Skipped skipped;
    private final List<JoinsProgress.OfJoin> progress = new ArrayList<>();
    private final List<UnaryOperator<LimitChanges>> changes = new ArrayList<>();
    private final Map<String, Long> cellsByName = new HashMap<>();
    private long lines;

    public JoinCoordinator(
            Pipeline pipeline,
            Sharding sharding,
            Joining joining,
            List<JoinSummary> summaries,
            List<PartPlaces.OfSlices> places,
            JoinedBatch executor) {
        this.pipeline = pipeline;
        this.sharding = sharding;
        this.waiting = joining.lines();
        this.executor = executor;
        this.clock = new BatchClock(summaries, places, joining.ticks());
        this.parts = new BatchParts(summaries, places, clock, executor);
        this.ticks = joining.ticks();
        this.lines = waiting.progress().lines();
        JoinsProgress.Skipped known = waiting.progress()
                .skipped()
                .given(joining.sourceStarts(), pipeline.inputs().size());
        this.skipped = clock.firstMillis().stream()
                .mapToObj(known::withFirstLineAt)
                .findFirst()
                .orElse(known);
    }

    public JoinChanges run() {
        waiting.rollBack();
        releaseStrays();
        List<Stay> upstream = new ArrayList<>();
        for (int index = 0; index < pipeline.joins().size(); index++) {
            run(index, upstream).stream().filter(stay -> stay.hasWaited).forEach(upstream::add);
        }
        List<WaitingLine> added = waiting.added();
        List<WaitingLine> removed = waiting.removed();
        cellsByName.put(
                CommitSize.WAITING_LINES, CommitSize.ofWaitingLines(added.size() + removed.size(), bytesOf(added)));
        JoinsProgress after = new JoinsProgress(
                lines, waiting.progress().waitingBytes() + bytesOf(added) - bytesOf(removed), skipped, progress);
        return new JoinChanges(added, removed, waiting.progress(), after, clock.lastMillis());
    }

    /** Those of all parts, the released ones included. */
    public List<PartPlaces> places() {
        return parts.places(List.of()).subList(0, parts.summaries.size());
    }

    /** Adds what the joins have done to their partners. */
    public LimitChanges addedTo(LimitChanges ofLimits) {
        LimitChanges all = ofLimits;
        for (UnaryOperator<LimitChanges> ofJoin : changes) {
            all = ofJoin.apply(all);
        }
        return all;
    }

    /** What the joins add to the size of the commit. */
    public Map<String, Long> cellsByName() {
        return cellsByName;
    }

    JoinsProgress.OfJoin progressOf(Join join) {
        return waiting.progress().of(join.name()).orElseThrow();
    }

    /** Puts all lines that reach one join into the merged order, and numbers them. */
    List<Stay> numbered(List<Stay> arrivals) {
        List<Stay> inOrder = arrivals.stream()
                .sorted(Comparator.comparing(stay -> stay.arrived))
                .toList();
        inOrder.forEach(stay -> stay.line = stay.line.withNumber(lines++));
        return inOrder;
    }

    private void releaseStrays() {
        List<Stay> strays = waiting.strays().stream().map(Stay::ofStored).toList();
        strays.forEach(stay -> stay.left = Position.START.waking(stay.line));
        parts.add(strays, stay -> stay.line.line());
    }

    private List<Stay> run(int index, List<Stay> upstream) {
        Join join = pipeline.joins().get(index);
        JoinPass pass = new JoinPass(index, this);
        List<Stay> stays = pass.run(upstream);
        List<Stay> ended = stays.stream().filter(stay -> stay.left != null).toList();
        long seenFrom = Math.max(progressOf(join).seenFrom(), skipped.before());
        ended.stream()
                .filter(stay -> stay.hasWaited)
                .forEach(stay -> stay.pairing = stay.pairing.given(join, stay.line.millis(), seenFrom));
        progress.add(pass.progressAfter(
                ended,
                parts.summaries.stream()
                        .map(part -> part.joins().get(index).samples())
                        .reduce(JoinStatus.Samples.NONE, JoinStatus.Samples::or)));
        changes.add(others -> pass.addedTo(others, ended));
        cellsByName.put(join.title(), pass.cells());
        parts.add(ended, stay -> stay.line.line().after(stay.pairing));
        return stays;
    }

    private static long bytesOf(List<WaitingLine> some) {
        return some.stream().mapToLong(line -> line.line().bytes()).sum();
    }
}
