package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchTooLarge;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinCoordinator;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.join.JoinedBatch;
import dev.clicksieve.engine.join.PartnerResult;
import dev.clicksieve.engine.join.PartnerWork;
import dev.clicksieve.engine.keyed.LimitCoordinator;
import dev.clicksieve.engine.keyed.PartPlaces;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.keyed.ShardInput;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Takes a screened batch through its joins and then its limits, on the driver. */
record KeyedStages(Pipeline pipeline, PartExecutor.ScreenedBatch batch, BatchExecutor.LimitStore store)
        implements JoinedBatch {
    BatchExecutor.Executed run() {
        List<SliceOutline> slices =
                parts().stream().flatMap(part -> part.slices().stream()).toList();
        List<PartPlaces.OfSlices> places = PartPlaces.of(parts(), store.merge(slices));
        LimitCoordinator limits = limitsAt(places);
        if (!store.isJoined()) {
            return conclude(limits, UnaryOperator.identity(), JoinChanges.NONE);
        }
        JoinCoordinator joins =
                new JoinCoordinator(pipeline, store.sharding(), store.joining(), batch.summaries(), places, this);
        JoinChanges changes = joins.run();
        store.requireRoomFor(joins.cellsByName());
        return conclude(limitsAt(joins.places()), joins::addedTo, changes);
    }

    @Override
    public List<JoinSummary> screen(List<List<HeldLine>> released) {
        return added(
                () -> batch.add(released.stream().map(PartLines::ofReleased).toList()));
    }

    @Override
    public List<JoinSummary> screenAnswered(List<Answers> ofEachPart) {
        return added(() -> batch.addAnswered(ofEachPart));
    }

    @Override
    public List<PartnerResult> pair(PartnerWork work, List<ShardInput> questions) {
        return batch.decide(work, questions, store::warn);
    }

    @Override
    public LimitSnapshot snapshotOf(Join join, TouchedShards touched) {
        return store.snapshotOf(Map.of(join.name(), touched));
    }

    private List<JoinSummary> added(Runnable addition) {
        int before = batch.summaries().size();
        addition.run();
        requireWholeParts();
        return batch.summaries().subList(before, batch.summaries().size());
    }

    private LimitCoordinator limitsAt(List<? extends PartPlaces> places) {
        LimitCoordinator limits = new LimitCoordinator(pipeline, parts(), places);
        store.requireRoomFor(limits.cellsByName());
        requireWholeParts();
        return limits;
    }

    private BatchExecutor.Executed conclude(
            LimitCoordinator limits, UnaryOperator<LimitChanges> withPartners, JoinChanges joins) {
        LimitChanges changes = limits.decide(
                store.snapshotOf(limits.touched()),
                store.precedentsOf(limits.touched()),
                shards -> batch.decide(shards, List.of(), store::warn));
        store.requireRoomFor(limits.cellsByName());
        return new BatchExecutor.Executed(batch.results(limits.decisions()), withPartners.apply(changes), joins);
    }

    private void requireWholeParts() {
        if (!parts().stream().allMatch(PartSummary::isComplete)) {
            throw new BatchTooLarge();
        }
    }

    private List<PartSummary> parts() {
        return batch.summaries().stream().map(JoinSummary::part).toList();
    }
}
