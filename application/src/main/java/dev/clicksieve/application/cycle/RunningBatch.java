package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.Extent;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.BatchTooLarge;
import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.join.Joining;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Tally;
import dev.clicksieve.domain.table.DatedVersion;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One batch on the driver. Its steps are {@link #evaluate}, {@link #taken}, {@link #prepare}, {@link #withCells} and {@link #commit}. */
final class RunningBatch implements BatchExecutor.LimitStore {
    private final Job job;
    private final Committer committer;
    private final ExpectationTracker expectations;
    private final RejectAlarm rejectAlarm;
    private final Map<String, String> tableVersions;
    private final List<DatedVersion> datedVersions;
    private final BatchOrder order;
    private final BatchTask task;
    private final Map<String, Long> cellsByName = new HashMap<>();
    private final Instant begun;
    private Instant evaluated;
    private Repetition repetition = Repetition.NONE;
    private Runnable untilTurn = () -> {};

    RunningBatch(
            Job job,
            Committer committer,
            ExpectationTracker expectations,
            RejectAlarm rejectAlarm,
            CurrentReferences<?> references,
            BatchOrder order,
            BatchTask task) {
        this.order = order;
        this.job = job;
        this.committer = committer;
        this.expectations = expectations;
        this.rejectAlarm = rejectAlarm;
        this.tableVersions = references.versionsOf("table");
        this.datedVersions = references.datedVersions();
        this.begun = job.steadyClock().instant();
        this.evaluated = begun;
        this.task = task;
    }

    /**
     * Evaluates the batch. It changes nothing in the store.
     *
     * @param awaitTurn is called once, when the lines have been read and the store is needed
     */
    BatchExecutor.Executed evaluate(BatchExecutor executor, Repetition ofRecount, Runnable awaitTurn) {
        repetition = ofRecount;
        untilTurn = awaitTurn;
        BatchExecutor.Executed executed = executor.execute(task, this);
        takeTurn();
        evaluated = job.steadyClock().instant();
        return executed;
    }

    /** What the batch takes of its slices. It throws if that is too much for one commit. */
    BatchOrder.Taken taken(BatchExecutor.Executed executed) {
        BatchResult result = executed.result();
        // The engine leaves its result incomplete once that is too large for one commit.
        if (!result.tally().isComplete()) {
            requireRoomFor(CommitSize.byCount(result.tally().unpack()));
            throw new BatchTooLarge();
        }
        return order.taken(result.slices());
    }

    /** Makes the commit of a result and the source's marks, but for its cells, and seals the output. */
    BatchCommit prepare(BatchExecutor.Executed executed, BatchOrder.Taken taken, Map<String, String> marks) {
        BatchResult result = executed.result();
        Tally tally = result.tally().lines();
        List<Slice> slices = taken.slices();
        // The driver does not have the slices of a sink's batch.
        List<SliceReport> reports = taken.read().isEmpty() ? result.slices() : taken.reports();
        LineNumbers numbers = LineNumbers.of(slices, reports, committer::linesRead);
        job.output().ifPresent(output -> {
            output.seal(task.batch(), result.receipts());
            output.recordMarks(task.batch(), result.receipts(), marks);
        });
        expectations.warnOf(result.evidence());
        List<Reject> rejects = Stream.concat(
                        numbers.rejects().stream(),
                        result.releasedRejects().stream().map(reject -> reject.numbered(0)))
                .toList();
        rejectAlarm.warnOf(tally.ledger(), rejects);
        return new BatchCommit(
                task.batch(),
                tally,
                executed.limits(),
                executed.joins(),
                rejects,
                marks,
                numbers.lines(),
                LogRange.of(slices, reports, rulesOfTimes(tally.ledger()), task.planned()),
                order.roundOf(taken, executed.joins()),
                tableVersions,
                expectations.after(result.evidence()),
                this::addStoredCells);
    }

    /**
     * Adds the cells of the parts up, and gives them to the commit.
     *
     * @throws BatchTooLarge if they are too many
     */
    BatchCommit withCells(BatchCommit prepared, BatchExecutor.Executed executed) {
        Tally tally = executed.result().tally().unpack();
        requireRoomFor(CommitSize.byCount(tally));
        return prepared.with(tally);
    }

    /**
     * Commits, and then hands the lines to the output's next roll. Returns false, having changed nothing, if somebody else
     * has committed.
     *
     * @throws BatchTooLarge if the stored totals that the commit has to read make it too large
     */
    boolean commit(BatchCommit commit, BatchExecutor.Executed executed) {
        committer.follow(datedVersions);
        if (!committer.commit(commit)) {
            return false;
        }
        rejectAlarm.committed(commit.tally().ledger());
        job.console().ifPresent(console -> console.accept(executed.result().printed()));
        job.output().ifPresent(output -> output.publish(task.batch()));
        return true;
    }

    /** When the batch was planned, on the steady clock. */
    Instant begun() {
        return begun;
    }

    Instant evaluated() {
        return evaluated;
    }

    BatchTask task() {
        return task;
    }

    @Override
    public Sharding sharding() {
        return committer.sharding();
    }

    @Override
    public List<SlicePlace> merge(List<SliceOutline> slices) {
        return order.merge(slices);
    }

    @Override
    public boolean isJoined() {
        return order.isJoined();
    }

    @Override
    public Joining joining() {
        takeTurn();
        return order.joining(committer.waitingLines());
    }

    @Override
    public LimitSnapshot snapshotOf(Map<String, TouchedShards> touched) {
        takeTurn();
        return committer.limitSnapshot(touched);
    }

    @Override
    public Precedents precedentsOf(Map<String, TouchedShards> touched) {
        return repetition.precedentsOf(touched);
    }

    @Override
    public void requireRoomFor(Map<String, Long> cells) {
        cellsByName.putAll(cells);
        if (CommitSize.total(cellsByName) > task.maxCells()) {
            throw new BatchTooLarge();
        }
    }

    @Override
    public void warn(String sentence) {
        committer.warn(sentence);
    }

    /** The size of the commit, by count and by limit. */
    Map<String, Long> cellsByName() {
        return cellsByName;
    }

    /** A line that is ahead of the clock gets its time by the same rules, once the clock has gone on. */
    private long rulesOfTimes(Ledger ofBatch) {
        return ofBatch.rejected().containsKey(Reason.FUTURE_TIME.label())
                ? Extent.UNKNOWN_RULES
                : Extent.rulesOf(job.pipeline());
    }

    private void takeTurn() {
        untilTurn.run();
        untilTurn = () -> {};
    }

    private void addStoredCells(String count, long cells) {
        requireRoomFor(Map.of("count " + count, cellsByName.getOrDefault("count " + count, 0L) + cells));
    }
}
