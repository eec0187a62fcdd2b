package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a run and a sink have in common: the open store, the lists and tables, the right to commit, and the heartbeat.
 */
final class Run<H> implements AutoCloseable {
    private final Job job;
    private final RunStore state;
    private final CurrentReferences<H> references;
    private final Committer committer;
    private final ExpectationTracker expectations;
    private final RejectAlarm rejectAlarm;
    private final RunMonitor monitor;

    /**
     * Reads the lists and tables, and only then takes the pipeline over, so that a run which cannot start ends no
     * other.
     *
     * @param inputs the pipeline as it reads each source; a sink of clicks reads no lines, and has none
     */
    Run(
            Job job,
            List<Pipeline> inputs,
            Function<RunStore, CurrentReferences<H>> load,
            Function<RunStore, Committer> takeOver) {
        this.job = job;
        state = RunStore.open(job);
        CurrentReferences<H> loaded = null;
        try {
            loaded = load.apply(state);
            committer = takeOver.apply(state);
        } catch (RuntimeException e) {
            try (RunStore opened = state;
                    CurrentReferences<H> unused = loaded) {
                throw e;
            }
        }
        references = loaded;
        references.own(committer::warn);
        expectations = new ExpectationTracker(inputs, committer, references::sampleKeysOf);
        rejectAlarm = new RejectAlarm(committer::warn);
        monitor = new RunMonitor(job, references::loadStatuses, references::notices);
    }

    Committer committer() {
        return committer;
    }

    CurrentReferences<H> references() {
        return references;
    }

    /** Takes note of all that a source has to say with a plan. */
    void planned(Source source, Source.Plan plan) {
        monitor.planned(plan, plan.bytes(), source.notices(), source.statuses(plan));
        source.takeWarnings().forEach(committer::warn);
        if (source.takeSkippedGap()) {
            committer.noteGap(new Committer.Gap(false, Map.of()));
        }
    }

    /** Whether the pipeline has joins, or lines still wait from when it had some. */
    boolean isJoined() {
        return !job.pipeline().joins().isEmpty() || committer.ledger().waiting() > 0;
    }

    /** @param batchesBefore how many are to be committed first */
    RunningBatch begin(BatchOrder order, long maxCells, int batchesBefore) {
        Output.Commit next = committer.nextBatch();
        BatchTask task = new BatchTask(
                job.pipeline(),
                new Output.Commit(next.history(), next.number() + batchesBefore, next.id()),
                job.clock().instant(),
                maxCells,
                job.output().orElse(null),
                job.console().isPresent(),
                expectations.due(job.steadyClock().instant()),
                order.rounds());
        return new RunningBatch(job, committer, expectations, rejectAlarm, references, order, task);
    }

    /**
     * Marks the windows of logs in which a line was misread. That line's time is not known, so it is taken to lie among
     * those of its log, up to the lines that follow it.
     */
    void markPartial(List<String> misread, List<LogRange> following) {
        for (String log : misread.stream().distinct().toList()) {
            List<LogRange> ofLog =
                    following.stream().filter(range -> range.log().equals(log)).toList();
            committer.markPartial(committer.clickTimesOf(log).plus(LogRange.clickTimesOf(ofLog)));
        }
    }

    /** Adds a batch to the throughput that the heartbeat shows. */
    void committed(RunningBatch batch, long lines, long bytes) {
        monitor.committed(lines, bytes, batch.begun(), batch.evaluated());
    }

    /** Writes the heartbeat, and returns it. A run that has failed says so, whatever the phase. */
    Heartbeat heartbeat(Heartbeat.Phase phase, RetryPolicy retries, String batchLimitedBy) {
        monitor.noteBrokenExpectations(expectations.notices());
        Heartbeat heartbeat = retries.failure()
                .map(failure -> monitor.heartbeat(Heartbeat.Phase.FAILED, Failures.messageOf(failure), batchLimitedBy))
                .orElseGet(() -> monitor.heartbeat(phase, retries.trouble(), batchLimitedBy));
        try {
            committer.writeHeartbeat(heartbeat);
        } catch (Outage | Refusal ignored) {
            // The next batch meets the same failure, and reports it.
        }
        return heartbeat;
    }

    @Override
    public void close() {
        try (state;
                committer) {
            references.close();
        }
    }
}
