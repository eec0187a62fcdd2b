package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.commit.SourceStart;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.Part;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.join.Tick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the lines of each batch, and puts the batch in flight. */
final class BatchPlanner<H> {
    private final BatchesInFlight<H> inFlight;
    private final BatchSizer sizer;
    private final Job job;
    private final Run<H> run;
    private final Recovery<H> recovery;
    private final Source source;
    private final Repetition repetition;
    private final LogShares shares = new LogShares();

    /** When each source that has {@code start: now} began, by the name of its mark. */
    private final Map<String, Long> starts = new HashMap<>();

    /** The clock is read before the source, so that no line from before that time is missed. */
    private long plannedAt;

    BatchPlanner(
            Job job,
            Run<H> run,
            Recovery<H> recovery,
            BatchSizer sizer,
            Source source,
            Repetition repetition,
            BatchesInFlight<H> inFlight) {
        this.inFlight = inFlight;
        this.job = job;
        this.run = run;
        this.recovery = recovery;
        this.sizer = sizer;
        this.source = source;
        this.repetition = repetition;
    }

    /** Returns nothing while the cap on the rate or a brake allows no line. */
    Optional<Source.Plan> next() {
        return budget().map(recovery::plan).map(this::noted);
    }

    /**
     * The lines after a plan that is about to be committed, if they can be read meanwhile. An output takes one batch
     * at a time, a cap on the rate leaves nothing to gain, and growing batches wait for what the commit shows.
     */
    Optional<Source.Plan> aheadOf(Source.Plan plan) {
        boolean hasBacklog = plan.backlogBytes() != 0 && plan.backlogBytes() != Source.Plan.UNKNOWN_BACKLOG;
        return hasBacklog && job.output().isEmpty() && job.maxRate() == 0 && !sizer.mayGrowAfter(plan.bytes())
                ? budget().flatMap(recovery::planAhead).map(this::noted)
                : Optional.empty();
    }

    /** Whether a plan needs a batch: it has lines, or some that wait go on now. */
    boolean hasWork(Source.Plan plan) {
        Committer committer = run.committer();
        return !plan.slices().isEmpty()
                || (committer.ledger().waiting() > 0
                        && committer.waitingLines().settlesAny(ticksOf(plan).all()));
    }

    void start(Source.Plan plan, Map<String, H> references) {
        boolean isAhead = inFlight.size() > 0;
        BatchOrder.ForJoins joins =
                run.isJoined() ? new BatchOrder.ForJoins(ticksOf(plan), List.copyOf(starts.values())) : null;
        BatchOrder order = new BatchOrder(plan, shares.heads(), isKeyed() ? repetition.rounds() : null, joins);
        RunningBatch batch = run.begin(order, sizer.maxCells(), isAhead ? 1 : 0);
        inFlight.add(
                new PlannedBatch(plan, batch, isAhead),
                new Batch<>(batch.task(), Part.share(plan.slices(), sizer.partsFor(plan.bytes())), references));
    }

    /** Gives the source back what a batch does not take, and returns the plan of the rest. */
    Source.Plan shorten(Source.Plan plan, BatchOrder.Taken taken) {
        Source.Plan shortened = taken.shorten(plan, recovery::giveBack);
        shares.learn(taken, shortened);
        return shortened;
    }

    /** Brings the source and the output back to where the store is. */
    void resume() {
        recovery.resume();
        shares.forget();
        starts.clear();
        if (run.isJoined()) {
            starts.putAll(SourceStart.timesIn(run.committer().position()));
        }
    }

    private Optional<Source.Budget> budget() {
        plannedAt = job.clock().millis();
        return sizer.budget().map(budget -> isKeyed() ? shares.share(budget) : budget);
    }

    private Source.Plan noted(Source.Plan plan) {
        starts.putAll(SourceStart.timesIn(plan.marks()));
        return shares.noted(plan);
    }

    /** A source that has not answered may hold any line, as one that is down may. A drain waits for the answer. */
    private RoundTicks ticksOf(Source.Plan plan) {
        boolean isUnsure = !source.drains()
                && source.statuses(plan).stream()
                        .anyMatch(status -> status.backlogBytes() == Source.Plan.UNKNOWN_BACKLOG);
        boolean hasCaughtUp = source.drains() ? plan.ended() : plan.hasCaughtUp();
        Tick.Logs logs = plan.trouble().isPresent() || isUnsure
                ? Tick.Logs.DOWN
                : hasCaughtUp ? Tick.Logs.CAUGHT_UP : Tick.Logs.BEHIND;
        return repetition.ticks(new Tick(plannedAt, source.drains(), logs));
    }

    /** Only limits and joins depend on the order of the lines. */
    private boolean isKeyed() {
        return !job.pipeline().keyedRules().isEmpty();
    }
}
