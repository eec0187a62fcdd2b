package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.application.state.Committer;
import dev.clicksieve.application.state.StateStore;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectation;
import dev.clicksieve.domain.expectation.Expectations;
import dev.clicksieve.domain.expectation.Verifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a run and a sink have in common: the open store, the lists and tables, the right to commit, and the heartbeat.
 */
final class Run<H> implements AutoCloseable {
    final CurrentReferences<H> references;
    final Committer committer;
    final RetryPolicy retries;
    final RunMonitor monitor;
    private final StateStore state;
    private final List<Expectation> expectations;

    /**
     * Reads the lists and tables, and only then takes the pipeline over, so that a run which cannot start ends no
     * other.
     *
     * @param check may refuse to take over
     */
    Run(
            Job job,
            Function<StateStore, CurrentReferences<H>> loader,
            Optional<SourceIdentity> source,
            Consumer<StateStore> check) {
        state = StateStore.open(job);
        try {
            references = loader.apply(state);
            check.accept(state);
            committer = state.takeOver(source);
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
        expectations = Expectations.of(job.pipeline()).stream()
                .map(Verifier::expectation)
                .toList();
        retries = new RetryPolicy(job.notices());
        monitor = new RunMonitor(job, state);
    }

    /** The ids of the expectations that are not yet known to hold. */
    Set<String> openExpectations() {
        return expectations.stream()
                .filter(expectation -> expectation.isOpen(committer.evidenceOf(expectation)))
                .map(Expectation::id)
                .collect(Collectors.toSet());
    }

    /** Writes the heartbeat, and returns it. */
    Heartbeat heartbeat(Optional<Refusal> failure, String batchLimitedBy, boolean hasStopped) {
        String trouble = failure.map(refusal -> "the run stopped: " + refusal.getMessage())
                .orElseGet(retries::trouble);
        monitor.verified(brokenExpectations());
        Heartbeat heartbeat = monitor.heartbeat(references, trouble, batchLimitedBy, hasStopped);
        try {
            committer.writeHeartbeat(heartbeat);
        } catch (Outage | Refusal ignored) {
            // The next batch meets the same failure, and reports it.
        }
        return heartbeat;
    }

    @Override
    public void close() {
        try (state) {
            references.close();
        }
    }

    /** The notice of each expectation that is broken, by its id. */
    private Map<String, String> brokenExpectations() {
        Map<String, String> notices = new LinkedHashMap<>();
        for (Expectation expectation : expectations) {
            Evidence evidence = committer.evidenceOf(expectation);
            if (expectation.isBroken(evidence)) {
                notices.put(expectation.id(), expectation.notice(evidence, references::sampleKeysOf));
            }
        }
        return notices;
    }
}
