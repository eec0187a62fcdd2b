package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.application.state.StateStore;
import dev.clicksieve.domain.ledger.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers what goes into a run's {@link Heartbeat}, and logs each new notice once. */
final class RunMonitor {
    private static final int BATCHES_KEPT = 60;
    private static final Duration RATE_SPAN = Duration.ofSeconds(5);

    /** A warning that most lines are rejected needs at least this many lines. */
    private static final int FAIR_SAMPLE = 20;

    private final Job job;
    private final StateStore state;
    private final RunIdentity identity;
    private final Deque<Heartbeat.BatchTiming> batches = new ArrayDeque<>();
    private Instant lastCommit;
    private long backlogBytes;
    private String sourceTrouble = "";
    private List<SourceStatus> sources = List.of();
    private Ledger sample = Ledger.EMPTY;
    private List<String> sourceNotices = List.of();
    private Map<String, String> brokenExpectations = Map.of();
    private Optional<String> alarm = Optional.empty();

    RunMonitor(Job job, StateStore state) {
        this.job = job;
        this.state = state;
        this.identity = RunIdentity.of(job);
        this.lastCommit = job.clock().instant();
    }

    synchronized void planned(Source.Plan plan, long bytes, List<String> notices, List<SourceStatus> statuses) {
        sources = statuses;
        notices.stream()
                .filter(notice ->
                        !sourceNotices.contains(notice) && !plan.trouble().equals(Optional.of(notice)))
                .forEach(job.notices()::tell);
        sourceNotices = notices;
        backlogBytes = plan.backlogBytes() + bytes;
        plan.trouble().filter(trouble -> !trouble.equals(sourceTrouble)).ifPresent(job.notices()::tell);
        sourceTrouble = plan.trouble().orElse("");
    }

    synchronized void committed(Ledger ledger, long bytes, Instant planned, Instant evaluated) {
        Instant now = job.clock().instant();
        if (batches.size() == BATCHES_KEPT) {
            batches.removeFirst();
        }
        batches.add(new Heartbeat.BatchTiming(
                now,
                ledger.read(),
                bytes,
                millis(lastCommit, planned),
                millis(planned, evaluated),
                millis(evaluated, now)));
        lastCommit = now;
        backlogBytes -= bytes;
        sample = sample.plus(ledger);
        if (sample.read() >= FAIR_SAMPLE) {
            if (!sample.isMostlyRejected()) {
                alarm = Optional.empty();
            } else if (alarm.isEmpty()) {
                alarm = Optional.of(sample.alarm(state.rejects()));
                alarm.ifPresent(job.notices()::tell);
            }
            sample = Ledger.EMPTY;
        }
    }

    /** A notice's numbers grow with each batch, so only its first wording is logged. */
    synchronized void noteBrokenExpectations(Map<String, String> noticeById) {
        noticeById.forEach((id, notice) -> {
            if (!brokenExpectations.containsKey(id)) {
                job.notices().tell(notice);
            }
        });
        brokenExpectations = noticeById;
    }

    synchronized Heartbeat heartbeat(
            CurrentReferences<?> references, String trouble, String batchLimitedBy, boolean hasStopped) {
        Instant now = job.clock().instant();
        List<Heartbeat.BatchTiming> recent = batches.stream()
                .filter(batch -> batch.committed().isAfter(now.minus(RATE_SPAN)))
                .toList();
        long span = recent.stream()
                .mapToLong(batch -> batch.waiting() + batch.evaluating() + batch.committing())
                .sum();
        // Time since the last commit counts only when no batch is under way to account for it.
        long millis = Math.max(
                1,
                Math.min(
                        span + (backlogBytes == 0 ? millis(lastCommit, now) : 0),
                        Math.max(RATE_SPAN.toMillis(), backlogBytes == 0 ? 0 : span)));
        return new Heartbeat(
                now,
                hasStopped,
                backlogBytes,
                recent.stream().mapToLong(Heartbeat.BatchTiming::lines).sum() * 1000 / millis,
                recent.stream().mapToLong(Heartbeat.BatchTiming::bytes).sum() * 1000 / millis,
                sources,
                trouble,
                batchLimitedBy,
                references.loadStatuses(),
                List.copyOf(batches),
                Stream.of(
                                List.of(trouble, sourceTrouble),
                                sourceNotices,
                                references.notices(),
                                List.copyOf(brokenExpectations.values()),
                                alarm.stream().toList())
                        .flatMap(List::stream)
                        .filter(notice -> !notice.isEmpty())
                        .distinct()
                        .toList(),
                identity);
    }

    private static long millis(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toMillis());
    }
}
