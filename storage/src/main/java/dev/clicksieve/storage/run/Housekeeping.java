package dev.clicksieve.storage.run;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.commit.RetentionClock;
import dev.clicksieve.storage.counts.PublishedKeyAudit;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.RecordRetention;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.state.LimitRetention;
import dev.clicksieve.storage.state.WindowRetention;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What a run does without any lines: it deletes what is old, checks its keys, and commits what is waiting. */
final class Housekeeping {
    private final CommitChain chain;
    private final BatchWriter batches;
    private final Audit audit;
    private final List<LimitRetention> limits = new ArrayList<>();
    private final List<WindowRetention> joins = new ArrayList<>();
    private final RecordRetention records;
    private final PublishedKeyAudit published;
    private final boolean deletesByTheClock;

    Housekeeping(Job job, CommitChain chain, BatchWriter batches, Audit audit) {
        Pipeline pipeline = job.pipeline();
        this.chain = chain;
        this.batches = batches;
        this.audit = audit;
        pipeline.limits().forEach(limit -> limits.add(new LimitRetention(limit, pipeline, chain.warnings)));
        pipeline.joins().forEach(join -> joins.add(new WindowRetention(join, pipeline.zone(), chain.warnings)));
        records = new RecordRetention(pipeline);
        published = new PublishedKeyAudit(job, chain);
        deletesByTheClock = !pipeline.keyedRules().isEmpty()
                || !pipeline.counts().stream().map(Count::keep).allMatch(Duration::isZero);
    }

    void advanceClock() {
        Optional<Duration> jump = chain.clock.advance();
        if (deletesByTheClock) {
            jump.map(RetentionClock::warningOf).ifPresent(chain.warnings::add);
        }
    }

    void recheckPublishedKeys() {
        published.recheckSizes();
    }

    /** Returns false if the head has moved. */
    boolean commit(Map<String, String> marks, boolean hasCaughtUp) {
        if (!deleteOldState(Optional.of(chain.clock.now()).filter(unused -> hasCaughtUp))) {
            return false;
        }
        // A full store refuses writes to published keys, so old windows are deleted first.
        published.step();
        PendingCommit commit = chain.beginWithGaps(List.of());
        StoredPosition.write(marks, Map.of(), commit.changes());
        if (marks.isEmpty()) {
            commit.changes().evenIfFull();
        }
        if (!commit.changes().isEmpty()
                || chain.warnings.arePending()
                || (deletesByTheClock && chain.clock.isSaveDue())) {
            return chain.applyWithGaps(commit, chain.head().next());
        }
        audit.step();
        chain.skip();
        return true;
    }

    /** Deletes only the limit windows that had expired by the last commit, as waiting lines may need the others. */
    boolean freeRoom() {
        Instant lastCommit = Instant.ofEpochMilli(chain.head().outputMillis());
        return deleteOldState(Optional.of(Collections.min(List.of(chain.clock.now(), lastCommit))));
    }

    /** Each deletion is a small commit of its own, which even a full store accepts. They hold only in this order. */
    private boolean deleteOldState(Optional<Instant> limitsAsOf) {
        // Finding what is due already changes what is held in memory.
        Store store = chain.begin().store();
        List<Consumer<PendingCommit>> deletions = new ArrayList<>();
        batches.counts().forEach(count -> deletions.addAll(count.deletions(chain.clock.now())));
        limitsAsOf.ifPresent(now -> {
            limits.forEach(limit -> deletions.addAll(limit.deletions(store, now)));
            joins.forEach(join -> deletions.addAll(join.deletions(store, now)));
            deletions.addAll(records.deletions(store, now));
        });
        for (Consumer<PendingCommit> deletion : deletions) {
            PendingCommit commit = chain.begin();
            deletion.accept(commit);
            commit.changes().evenIfFull();
            if (!commit.changes().isEmpty() && !chain.apply(commit, chain.head().next())) {
                return false;
            }
        }
        chain.skip();
        return true;
    }
}
