package dev.clicksieve.application.recount;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ordinary run that a recount makes into its hidden state. The calling thread drives its batches in turn. */
final class HiddenRun<H> implements AutoCloseable {
    /** A fresh run would forget no window before it has caught up, and so would reject no click as too late. */
    private static final Duration FOR_EVER = Duration.ofDays(365_000);

    /** The lists and tables are frozen, so some failures never pass. */
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(10);

    private final BatchLoop<H> loop;
    private final ReplaySource source;
    private final RecountState state;
    private final Function<Batch<H>, BatchExecutor> executors;

    HiddenRun(
            Job job,
            RecountScope scope,
            ReplaySource source,
            RecountState state,
            CurrentReferences<H> references,
            Recount.Engine<H> engine) {
        this.source = source;
        this.state = state;
        this.executors = engine.executors();
        loop = new BatchLoop<>(
                job, source, unused -> references, engine.parallelism(), new AsTheRunsDid(scope, source, state));
    }

    private record AsTheRunsDid(RecountScope scope, ReplaySource source, RecountState state) implements Repetition {
        @Override
        public Rounds rounds() {
            return source.rounds();
        }

        @Override
        public RoundTicks ticks(Tick own) {
            return source.ticks(own.now());
        }

        @Override
        public Precedents precedentsOf(Map<String, TouchedShards> touched) {
            return state.precedentsOf(touched);
        }

        @Override
        public BatchCommit commitOf(BatchCommit whole) {
            Map<String, TimeSpan> ranges = scope.counts().stream()
                    .collect(Collectors.toMap(
                            Count::name, count -> scope.isWhole() ? TimeSpan.ALL : scope.rangeOf(count)));
            return whole.forRecount(
                    cell -> requireNonNull(ranges.get(cell.count())).contains(cell.window()));
        }
    }

    /** The job that counts a scope into a hidden store. */
    static Job jobOf(Job live, RecountScope scope, Store.Provider store) {
        Pipeline pipeline = live.pipeline()
                .withCounts(scope.counts())
                .withJoins(live.pipeline().joins().stream()
                        .map(join -> join.remembering(FOR_EVER))
                        .toList())
                .withLimits(live.pipeline().limits().stream()
                        .map(limit -> limit.remembering(FOR_EVER))
                        .toList());
        return new Job(
                pipeline,
                store,
                Optional.empty(),
                live.files(),
                live.output(),
                Optional.empty(),
                0,
                live.clock(),
                live.steadyClock(),
                live.notices(),
                RunOptions.NONE.takingOver());
    }

    /**
     * Reads as far as the runs have come when it is called, and returns that target.
     *
     * @param beforeEachBatch may throw to end the recount
     */
    RecountState.Target catchUp(Runnable beforeEachBatch) {
        while (true) {
            source.forgetGoal();
            readToTheGoal(beforeEachBatch);
            if (source.goal().lift().isEmpty()) {
                return source.goal().target();
            }
            state.repeatNextLift();
        }
    }

    Heartbeat heartbeat() {
        return loop.heartbeat();
    }

    Ledger ledger() {
        return loop.ledger();
    }

    @Override
    public void close() {
        loop.close();
    }

    private void readToTheGoal(Runnable beforeEachBatch) {
        for (long workedAt = System.nanoTime(); !source.hasArrived(); ) {
            beforeEachBatch.run();
            // The executor is made inside the run, so that a failure to make it drops the batch too.
            loop.plan()
                    .ifPresent(batch ->
                            loop.run((task, store) -> executors.apply(batch).execute(task, store)));
            var unused = loop.hasEnded(Duration.ZERO);
            if (loop.isStoreFull()) {
                throw new StoreFull(loop.trouble());
            } else if (loop.trouble().isEmpty()) {
                workedAt = System.nanoTime();
            } else if (System.nanoTime() - workedAt > LONGEST_OUTAGE.toNanos()) {
                throw new Refusal(loop.trouble() + "; the recount has ended, and nothing was replaced");
            } else {
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }
}
