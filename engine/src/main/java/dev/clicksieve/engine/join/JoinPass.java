package dev.clicksieve.engine.join;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Sought;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.engine.keyed.ShardBuffers;
import dev.clicksieve.engine.keyed.WindowShards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes the lines of one batch through one join, on the driver. */
final class JoinPass {
    private static final int QUESTION_BYTES = 4 * Long.BYTES;

    private final Join join;
    private final int index;
    private final JoinCoordinator batch;
    private final JoinSweep sweep;
    private final List<LimitSnapshot.Append> appends = new ArrayList<>();
    private List<Long> windows = List.of();
    private JoinStatus.Outcomes ofLatePartners = JoinStatus.Outcomes.NONE;
    /** The most that one shard has taken. Each numbers its own from the same start, as only their order in a key matters. */
    private int partners;

    private long shards;

    JoinPass(int index, JoinCoordinator batch) {
        this.join = batch.pipeline.joins().get(index);
        this.index = index;
        this.batch = batch;
        this.sweep = new JoinSweep(join, index, batch.waiting, batch.clock);
    }

    /**
     * Decides when each line goes on, and with which partner. It returns the stays of the arrivals, and then those of
     * stored lines.
     *
     * @param upstream the stays of the lines that have waited in earlier joins
     */
    List<Stay> run(List<Stay> arrivals, List<Stay> upstream, List<Tick> ticks) {
        List<Stay> keyed = new ArrayList<>(arrivals.size());
        for (Stay stay : arrivals) {
            if (stay.line.line().key().equals(HeldLine.NO_KEY)) {
                stay.left = stay.arrived;
            } else {
                keyed.add(stay);
            }
        }
        upstream.forEach(sweep::addUpstream);
        List<Stay> stored = sweep.addStored(ticks);
        List<Stay> swept = join.isById() ? byId(keyed, stored) : byPick(keyed);
        return Stream.concat(arrivals.stream(), swept.stream().filter(stay -> stay.arrived.equals(Position.START)))
                .toList();
    }

    /** The stays are those that have ended. */
    JoinsProgress.OfJoin progressAfter(List<Stay> ended, JoinStatus.Samples samples) {
        JoinsProgress.OfJoin before = batch.progressOf(join);
        Map<Pairing.Kind, Long> kinds =
                ended.stream().collect(Collectors.groupingBy(stay -> stay.pairing.kind(), Collectors.counting()));
        long unchecked = kinds.getOrDefault(Pairing.Kind.UNCHECKED, 0L);
        JoinStatus.Outcomes own = new JoinStatus.Outcomes(
                kinds.getOrDefault(Pairing.Kind.MATCHED, 0L),
                kinds.getOrDefault(Pairing.Kind.UNMATCHED, 0L) + unchecked,
                unchecked,
                0,
                0);
        JoinStatus.Outcomes all = before.status().outcomes().plus(own).plus(ofLatePartners);
        JoinStatus status = new JoinStatus(
                join.name(),
                all,
                batch.waiting.queue(index).waits(),
                all.matched() > 0
                        ? JoinStatus.Samples.NONE
                        : samples.or(before.status().samples()));
        return new JoinsProgress.OfJoin(
                status, before.meaning(), before.fields(), before.seenFrom(), before.partners() + partners);
    }

    LimitChanges addedTo(LimitChanges others, List<Stay> ended) {
        return others.with(
                join,
                windows,
                appends,
                TimeSpans.of(ended.stream()
                        .filter(stay -> stay.pairing.kind() == Pairing.Kind.TOO_LATE)
                        .map(stay -> TimeSpan.ofMillis(stay.line.millis(), stay.line.millis()))
                        .toList()));
    }

    /** What its partners add to the size of the commit. */
    long cells() {
        return CommitSize.ofLimits(
                shards, appends.stream().mapToLong(LimitSnapshot.Append::bytes).sum(), 0);
    }

    /** A line asks as it comes. One that has waited since an earlier batch asks once more, as a recount may have given it a partner. */
    private List<Stay> byId(List<Stay> keyed, List<Stay> stored) {
        List<Stay> asking = Stream.concat(stored.stream(), keyed.stream()).toList();
        List<PartnerResult.Arrival> awaited =
                ask(asking, asking.stream().map(stay -> stay.arrived).toList());
        stored.stream().filter(JoinPass::isAnswered).forEach(stay -> sweep.wake(stay, Position.START, stay.pairing));
        for (Stay stay : keyed) {
            if (isAnswered(stay)) {
                stay.left = stay.arrived;
            } else {
                sweep.add(stay);
            }
        }
        awaited.forEach(partner -> sweep.addPartner(
                batch.parts.positionOf(partner), partner.key(), partner.partner(), () -> noteLate(partner)));
        return sweep.run();
    }

    /** A line asks as it settles. */
    private List<Stay> byPick(List<Stay> keyed) {
        keyed.forEach(sweep::add);
        List<Stay> swept = sweep.run();
        List<Stay> asking = swept.stream().filter(stay -> stay.left != null).toList();
        ask(asking, asking.stream().map(Stay::left).toList()).forEach(this::noteLate);
        return swept;
    }

    /** Runs the shards. It gives each stay the pairing at its position, and returns the partners that were looked for. */
    private List<PartnerResult.Arrival> ask(List<Stay> stays, List<Position> positions) {
        ShardBuffers questions = new ShardBuffers(batch.sharding.shards(), false);
        WindowShards asked = new WindowShards();
        for (int i = 0; i < stays.size(); i++) {
            write(i, stays.get(i).line, questions, asked);
        }
        TouchedShards touched = TouchedShards.union(Stream.concat(
                        Stream.of(asked.touched(0)),
                        batch.parts.summaries.stream()
                                .map(part -> part.joins().get(index).touched()))
                .toList());
        shards = touched.size();
        if (shards == 0) {
            return List.of();
        }
        LimitSnapshot snapshot = batch.executor.snapshotOf(join, touched);
        windows = touched.byWindow().keySet().stream()
                .filter(window -> !snapshot.forgottenWindows(join).contains(window))
                .toList();
        int stage = LimitGroup.of(batch.pipeline.limits()).size() + index;
        PartnerWork work = new PartnerWork(
                join,
                stage,
                snapshot,
                batch.parts.places(positions),
                batch.progressOf(join).partners());
        List<PartnerResult.Arrival> awaited = new ArrayList<>();
        for (PartnerResult result : batch.executor.pair(work, questions.inputs(batch.parts.summaries.size(), 0))) {
            result.answers.forEach(answer -> stays.get(answer.question()).pairing = answer.pairing());
            appends.addAll(result.appends);
            awaited.addAll(result.arrivals);
            partners = Math.max(partners, result.rows);
        }
        return awaited;
    }

    private void write(int question, WaitingLine line, ShardBuffers questions, WindowShards asked) {
        HashedKey key = line.line().key();
        questions
                .add(key.shard(), question, line.millis(), 0, QUESTION_BYTES)
                .putLong(key.high())
                .putLong(key.low())
                .putLong(line.line().id())
                .putLong(line.readAt());
        long last = join.windowOf(join.latestFor(line.millis()));
        for (long window = join.windowOf(join.earliestFor(line.millis()));
                window <= last;
                window += join.windowSeconds()) {
            asked.add(window, key.shard());
        }
    }

    /** A partner is late by the clock if its log was shipped late, and by the logs if its own is out of order. */
    private void noteLate(PartnerResult.Arrival partner) {
        if (partner.awaited().isMissed()) {
            Sought sought = partner.awaited().sought();
            Position at = batch.parts.positionOf(partner);
            // How far the logs had got past the line's time when its partner came.
            long byTheLogs = Math.min(
                            MergeOrder.millisOf(at.order()),
                            partner.partner().millis() + join.within().toMillis())
                    - sought.latest();
            ofLatePartners = ofLatePartners.plus(new JoinStatus.Outcomes(
                    0, 0, 0, 1, Math.max(batch.clock.tickAt(at).now() - sought.readAt(), byTheLogs)));
        }
    }

    private static boolean isAnswered(Stay stay) {
        return stay.pairing.kind() != Pairing.Kind.UNMATCHED;
    }
}
