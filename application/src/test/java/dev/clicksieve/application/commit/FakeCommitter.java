package dev.clicksieve.application.commit;

import dev.clicksieve.application.heartbeat.FakeHeartbeats;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectation;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps what a run commits, and lets a test fail it or move it. */
public final class FakeCommitter implements Committer {
    private final FakeHeartbeats heartbeats;

    public final Map<String, String> position = new HashMap<>();
    public Ledger ledger = Ledger.EMPTY;
    public long number;

    /** Whether somebody else has committed since the last {@link #sync}. */
    public boolean hasMoved;

    /** Each of the next commits throws one of these. */
    public final Deque<RuntimeException> faults = new ArrayDeque<>();

    public final FakeWitness witness = new FakeWitness();
    public final List<BatchCommit> commits = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    public final List<Gap> gaps = new ArrayList<>();
    public TimeSpans partial = TimeSpans.NONE;
    public int timesFreed;
    public Runnable duringACommit = () -> {};

    public FakeCommitter(FakeHeartbeats heartbeats) {
        this.heartbeats = heartbeats;
    }

    /** The ledger of so many counted lines. */
    public static Ledger counted(long lines) {
        return new Ledger(lines, lines, 0, Map.of(), Map.of(), Map.of(), Map.of(), Map.of());
    }

    /** Puts the store back to where it had so many lines. */
    public void goBackTo(long lines, Map<String, String> marks) {
        position.clear();
        position.putAll(marks);
        ledger = counted(lines);
        hasMoved = true;
    }

    @Override
    public boolean sync() {
        boolean hadMoved = hasMoved;
        hasMoved = false;
        return hadMoved;
    }

    @Override
    public boolean isLatest() {
        return !hasMoved;
    }

    @Override
    public boolean isOwner() {
        return true;
    }

    @Override
    public Output.Commit lastBatch() {
        return new Output.Commit("history", number, "");
    }

    @Override
    public Output.Commit nextBatch() {
        return new Output.Commit("history", number + 1, "");
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public Evidence evidenceOf(Expectation expectation) {
        return commits.isEmpty()
                ? Evidence.NONE
                : commits.get(commits.size() - 1).evidence().get(expectation.id());
    }

    @Override
    public Map<String, String> position() {
        return Map.copyOf(position);
    }

    @Override
    public Optional<String> mark(String name) {
        return Optional.ofNullable(position.get(name));
    }

    @Override
    public Map<String, Long> linesRead(List<String> marks) {
        return Map.of();
    }

    @Override
    public Sharding sharding() {
        throw new UnsupportedOperationException();
    }

    @Override
    public LimitSnapshot limitSnapshot(Map<String, TouchedShards> touched) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean commit(BatchCommit batch) {
        duringACommit.run();
        if (!faults.isEmpty()) {
            throw faults.remove();
        }
        if (!hasMoved) {
            commits.add(batch);
            number++;
            ledger = ledger.plus(batch.tally().ledger());
        }
        return commitHousekeeping(batch.marks(), false);
    }

    @Override
    public void follow(List<DatedVersion> versions) {}

    @Override
    public boolean commitHousekeeping(Map<String, String> marks, boolean hasCaughtUp) {
        if (!hasMoved) {
            Source.Plan.move(position, marks);
        }
        return !hasMoved;
    }

    @Override
    public boolean freeRoom() {
        timesFreed++;
        return true;
    }

    @Override
    public void continueOutputAfter(long last) {
        number = last;
    }

    @Override
    public void warn(String sentence) {
        warnings.add(sentence);
    }

    @Override
    public void warn(String subject, String sentence) {
        warnings.add(sentence);
    }

    @Override
    public void noteGap(Gap gap) {
        gaps.add(gap);
    }

    @Override
    public void markPartial(TimeSpans times) {
        partial = partial.plus(times);
    }

    @Override
    public TimeSpans clickTimesOf(String log) {
        return LogRange.clickTimesOf(commits.stream()
                .flatMap(commit -> commit.ranges().stream())
                .filter(range -> range.log().equals(log))
                .toList());
    }

    @Override
    public Witness witness() {
        return witness;
    }

    @Override
    public void writeHeartbeat(Heartbeat heartbeat) {
        heartbeats.last = Optional.of(heartbeat);
    }

    @Override
    public void close() {}

    @Override
    public WaitingLines waitingLines() {
        return new WaitingLines(List.of(), JoinsProgress.NONE, List.of(), List.of());
    }
}
