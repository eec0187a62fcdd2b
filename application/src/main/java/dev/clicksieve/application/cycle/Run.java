package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Committer;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.CurrentReferences;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** What a run and a sink have in common: the open store, the lists and tables, the right to commit, and the heartbeat. */
final class Run<H> implements AutoCloseable {
    final CurrentReferences<H> references;
    final Committer committer;
    final RetryPolicy retries;
    final RunMonitor monitor;
    private final Store store;

    /**
     * Reads the lists and tables, and only then takes the pipeline over, so that a run which cannot start ends no other.
     *
     * @param check may refuse to take over
     */
    Run(Job job, Function<Store, CurrentReferences<H>> loader, Optional<SourceIdentity> source, Consumer<Store> check) {
        store = job.store().open();
        try {
            references = loader.apply(store);
            check.accept(store);
            committer = new Committer(job, source, store);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        retries = new RetryPolicy(job.notices());
        monitor = new RunMonitor(job, store, committer);
    }

    /** Writes the heartbeat, and returns it. */
    Heartbeat heartbeat(Optional<Refusal> failure, String crowdedBy, boolean hasStopped) {
        String trouble = failure.map(refusal -> "the run stopped: " + refusal.getMessage())
                .orElseGet(retries::trouble);
        return monitor.beat(references, trouble, crowdedBy, hasStopped);
    }

    @Override
    public void close() {
        try (store) {
            references.close();
        }
    }
}
