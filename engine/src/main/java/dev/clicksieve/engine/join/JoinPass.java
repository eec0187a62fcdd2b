package dev.clicksieve.engine.join;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.engine.keyed.PartPlaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the lines of one batch through one join, on the driver. */
final class JoinPass {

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
    private long matchedInPlace;

    JoinPass(int index, JoinCoordinator batch) {
        this.join = batch.pipeline.joins().get(index);
        this.index = index;
        this.batch = batch;
        this.sweep = new JoinSweep(join, index, batch.waiting, batch.clock);
    }

    /**
     * Decides when each line goes on, and with which partner. It returns the stays of the arrivals that the driver
     * has seen, and then those of stored lines.
     *
     * @param upstream the stays of the lines that have waited in earlier joins
     */
    List<Stay> run(List<Stay> upstream) {
        upstream.forEach(sweep::addUpstream);
        List<Stay> stored = sweep.addStored(batch.ticks.all());
        List<Stay> held = batch.parts.arrivalsAt(index);
        held.stream().filter(JoinPass::lacksAnId).forEach(stay -> stay.left = stay.arrived);
        List<Stay> arrivals = join.isById() ? byId(held, stored) : byPick(held);
        return Stream.concat(
                        arrivals.stream(), sweep.stays().stream().filter(stay -> stay.arrived.equals(Position.START)))
                .toList();
    }

    /** The stays are those that have ended. */
    JoinsProgress.OfJoin progressAfter(List<Stay> ended, JoinStatus.Samples samples) {
        JoinsProgress.OfJoin before = batch.progressOf(join);
        Map<Pairing.Kind, Long> kinds =
                ended.stream().collect(Collectors.groupingBy(stay -> stay.pairing.kind(), Collectors.counting()));
        long unchecked = kinds.getOrDefault(Pairing.Kind.UNCHECKED, 0L);
        JoinStatus.Outcomes own = new JoinStatus.Outcomes(
                kinds.getOrDefault(Pairing.Kind.MATCHED, 0L) + matchedInPlace,
                kinds.getOrDefault(Pairing.Kind.UNMATCHED, 0L) + unchecked,
                unchecked,
                ended.stream().filter(JoinPass::lacksAnId).count(),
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
                status,
                before.meaning(),
                before.fields(),
                before.lack(),
                before.seenFrom(),
                before.partners() + partners);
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
    private List<Stay> byId(List<Stay> held, List<Stay> stored) {
        List<Stay> asking = Stream.concat(stored.stream(), held.stream().filter(stay -> stay.left == null))
                .toList();
        List<PartnerResult> results =
                ask(asking, asking.stream().map(stay -> stay.arrived).toList());
        BatchParts.InPlace inPlace = batch.parts.addAnswered(index, results);
        matchedInPlace = inPlace.matched();
        List<Stay> arrivals = batch.numbered(
                Stream.concat(held.stream(), inPlace.others().stream()).toList());
        stored.stream().filter(JoinPass::isAnswered).forEach(stay -> sweep.wake(stay, Position.START, stay.pairing));
        for (Stay stay : arrivals) {
            if (isAnswered(stay)) {
                stay.left = stay.arrived;
            } else if (stay.left == null) {
                sweep.add(stay);
            }
        }
        awaitedIn(results)
                .forEach(partner -> sweep.addPartner(
                        batch.parts.positionOf(partner),
                        partner.key(),
                        partner.partner(),
                        woken -> noteLate(partner, woken)));
        sweep.run();
        return arrivals;
    }

    /** A line asks as it settles. */
    private List<Stay> byPick(List<Stay> held) {
        List<Stay> arrivals = batch.numbered(held);
        arrivals.stream().filter(stay -> stay.left == null).forEach(sweep::add);
        sweep.run();
        List<Stay> asking =
                sweep.stays().stream().filter(stay -> stay.left != null).toList();
        awaitedIn(ask(asking, asking.stream().map(Stay::left).toList()))
                .forEach(partner -> noteLate(partner, List.of()));
        return arrivals;
    }

    /** Runs the shards, and gives each stay the pairing at its position. */
    private List<PartnerResult> ask(List<Stay> stays, List<Position> positions) {
        PartnerRows questions = new PartnerRows(join, batch.sharding, false);
        for (int i = 0; i < stays.size(); i++) {
            WaitingLine line = stays.get(i).line;
            questions.addQuestion(i, 0, line.line(), i).putLong(line.readAt());
        }
        TouchedShards touched = TouchedShards.union(Stream.concat(
                        Stream.of(questions.touched()),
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
        int driver = batch.parts.summaries.size();
        List<PartPlaces> places = batch.parts.places(positions);
        PartnerWork work = new PartnerWork(
                join, stage, snapshot, places, batch.progressOf(join).partners(), batch.ticks);
        List<PartnerResult> results = batch.executor.pair(work, questions.buffers.inputs(driver, 0));
        for (PartnerResult result : results) {
            appends.addAll(result.appends);
            partners = Math.max(partners, result.rows);
        }
        Pairing[] pairings =
                Answers.of(index, driver, places.get(driver), results).pairings(stays.size());
        IntStream.range(0, stays.size()).forEach(i -> stays.get(i).pairing = pairings[i]);
        return results;
    }

    /** The partners that earlier lines have looked for. */
    private static Stream<PartnerResult.Arrival> awaitedIn(List<PartnerResult> results) {
        return results.stream().flatMap(result -> result.arrivals.stream());
    }

    /** Counts a partner if a line that would have got it is not among those that it has woken. */
    private void noteLate(PartnerResult.Arrival partner, List<WaitingLine> woken) {
        partner.awaited().missedAt().stream()
                .filter(millis -> woken.stream().noneMatch(line -> line.millis() == millis))
                .findFirst()
                .ifPresent(millis -> ofLatePartners =
                        ofLatePartners.plus(JoinStatus.Outcomes.ofLatePartner(neededWait(partner, millis))));
    }

    /** A partner is late by the clock if its log was shipped late, and by the logs if its own is out of order. */
    private long neededWait(PartnerResult.Arrival partner, long lineMillis) {
        Position at = batch.parts.positionOf(partner);
        long byTheClock =
                batch.clock.tickAt(at).now() - partner.awaited().sought().readingOf(lineMillis);
        long reachedByTheLogs = Math.min(
                MergeOrder.millisOf(at.order()),
                partner.partner().millis() + join.within().toMillis());
        return Math.max(byTheClock, reachedByTheLogs - lineMillis);
    }

    private static boolean lacksAnId(Stay stay) {
        return stay.line.line().key().equals(HeldLine.NO_KEY);
    }

    private static boolean isAnswered(Stay stay) {
        return stay.pairing.kind() != Pairing.Kind.UNMATCHED;
    }
}
