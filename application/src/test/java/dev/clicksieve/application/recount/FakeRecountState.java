package dev.clicksieve.application.recount;

import dev.clicksieve.application.commit.FakeCommitter;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.RecountRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A recount's view of the runs, which a test moves. */
final class FakeRecountState implements RecountState {
    Map<String, String> position = Map.of();
    long lines;
    Optional<Map<String, Long>> lift = Optional.empty();
    final List<String> calls = new ArrayList<>();

    @Override
    public Target target() {
        return new Target("commit", position, 0, 0, FakeCommitter.counted(lines));
    }

    @Override
    public Optional<Map<String, Long>> offsetsAtNextLift(Target target) {
        return lift;
    }

    @Override
    public Iterator<Round.Numbered> roundsFrom(long number) {
        return Collections.emptyIterator();
    }

    @Override
    public void reorder() {
        throw new UnsupportedOperationException("there are no rounds");
    }

    @Override
    public void repeatNextLift() {
        lift = Optional.empty();
    }

    @Override
    public void pauseRun(Duration longest) {
        calls.add("pause " + longest.toSeconds());
    }

    @Override
    public void resumeRun() {
        calls.add("resume");
    }

    @Override
    public boolean isLatest(Target target) {
        return target.equals(target());
    }

    @Override
    public Store.Provider hiddenStore() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeHeartbeat() {}

    @Override
    public Restatement compare(Runnable betweenPages) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean swap(Target target, boolean replacesLimits, RecountRecord record) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}

    @Override
    public Precedents precedentsOf(Map<String, TouchedShards> touched) {
        return Precedents.NONE;
    }

    @Override
    public Set<String> limitsWithKeptBlocks() {
        return Set.of();
    }

    @Override
    public List<BudgetUse> changedTotals() {
        return List.of();
    }

    @Override
    public long earliestWaiting() {
        return Long.MAX_VALUE;
    }
}
