package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.reference.LoadStatus;
import io.vavr.control.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a pipeline's {@link Status} together from its ledger, its history and the heartbeats of its runs. */
final class StatusReader {
    /** A run that has been silent for this long may be unable to write its heartbeat. */
    private static final Duration SUSPICIOUS_SILENCE = Duration.ofSeconds(2);

    private final Job job;
    private final ResultStore state;

    /** No run adds to a count that the pipeline lacks, so its rows are counted only once. */
    private final Map<String, Long> rowsOfUnusedCounts = new ConcurrentHashMap<>();

    StatusReader(Job job, ResultStore state) {
        this.job = job;
        this.state = state;
    }

    Status read() {
        LedgerReader ledger = state.ledger();
        History history = state.history();
        Optional<Instant> lastCommit = ledger.lastBatchTime();
        Optional<Heartbeat> heartbeat = state.heartbeats().last();
        List<LoadStatus> references = referencesOf(heartbeat);
        Set<String> notices = new LinkedHashSet<>(differencesFrom(heartbeat));
        StoredRules rules = state.rules();
        notices.addAll(rules.edits());
        heartbeat.ifPresent(run -> notices.addAll(run.notices()));
        notices.addAll(state.checks().notices());
        List<JoinStatus> joins = ledger.joins();
        joins.forEach(join -> join.notice().ifPresent(notices::add));
        Instant now = job.clock().instant();
        Optional<Heartbeat> latest = heartbeat
                .filter(run -> run.isAliveAt(now))
                .or(() -> Stream.concat(heartbeat.stream(), state.heartbeats().launch().stream())
                        .max(Comparator.comparing(Heartbeat::at)));
        if (latest.filter(run -> !run.hasStopped()).isEmpty()) {
            // A run that is refused at its start cannot leave a trace. A reader need not be allowed to ask.
            Try.of(state.heartbeats()::writeRefusal)
                    .forEach(refusal -> refusal.ifPresent(
                            cause -> notices.add("no run can start, because the store refuses writes: " + cause)));
        }
        Optional<String> refusal = latest.filter(run -> mayBeUnableToWrite(run, now))
                .flatMap(unused -> state.heartbeats().writeRefusal());
        // A run that cannot write is silent whether or not it lives, so only its process can tell.
        Predicate<Heartbeat> wasKilled = run ->
                refusal.isPresent() && run.identity().hasEndedOn(job.options().machine());
        return new Status(
                now,
                ledger.totals(),
                ledger.skippedByField(),
                joins,
                refusal,
                lastCommit,
                latest.map(run -> wasKilled.test(run) ? run.stopped() : run),
                references,
                history.recounts(),
                unusedCounts(rules, history),
                List.copyOf(notices));
    }

    /** If this run is alive and has another version of any rule than the pipeline, returns a sentence that names them. */
    List<String> differencesFrom(Optional<Heartbeat> heartbeat) {
        return heartbeat
                .filter(run -> run.isAliveAt(job.clock().instant()))
                .map(run -> run.identity().differencesFrom(job.pipeline()))
                .filter(parts -> !parts.isEmpty())
                .map(parts -> List.of("the running job was started with another version of " + String.join(", ", parts)
                        + "; restart it to apply the pipeline file as it is now"))
                .orElse(List.of());
    }

    private static boolean mayBeUnableToWrite(Heartbeat run, Instant now) {
        return !run.hasStopped() && (!run.trouble().isEmpty() || run.at().isBefore(now.minus(SUSPICIOUS_SILENCE)));
    }

    private List<LoadStatus> referencesOf(Optional<Heartbeat> heartbeat) {
        Map<String, LoadStatus> references = new LinkedHashMap<>();
        heartbeat.ifPresent(run -> run.references().forEach(status -> references.put(status.key(), status)));
        references.keySet().retainAll(job.pipeline().needs().referenceOrder());
        state.references().statuses().forEach(status -> references.put(status.key(), status));
        return List.copyOf(references.values());
    }

    private Map<String, Long> unusedCounts(StoredRules rules, History history) {
        Set<String> names = new TreeSet<>(history.storedCounts());
        job.pipeline().counts().forEach(count -> names.remove(rules.nameOfCount(count.name())));
        rowsOfUnusedCounts.keySet().retainAll(names);
        names.forEach(name -> rowsOfUnusedCounts.computeIfAbsent(name, history::rowsOf));
        return new TreeMap<>(rowsOfUnusedCounts);
    }
}
