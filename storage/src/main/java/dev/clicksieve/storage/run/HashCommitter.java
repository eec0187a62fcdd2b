package dev.clicksieve.storage.run;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.commit.Witness;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectation;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.counts.PublishedKeys;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.StoredRanges;
import dev.clicksieve.storage.ledger.HashHeartbeats;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.recount.RecountWatcher;
import dev.clicksieve.storage.state.StoredEvents;
import dev.clicksieve.storage.state.StoredSnapshot;
import dev.clicksieve.storage.witness.HashWitness;
import dev.clicksieve.storage.witness.WitnessFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run's right to write. Start with {@link #sync}, and then read {@link BatchWriter#commit}. */
public final class HashCommitter implements Committer {
    private final Job job;
    private final Store store;
    private final HeadOwner owner;
    private final CommitChain chain;
    private final RecountWatcher recounts;
    private final StorePreparation preparation;
    private final BatchWriter batches;
    private final Housekeeping housekeeping;
    private @Nullable Sharding sharding;
    private @Nullable WitnessFile witnessFile;
    private @Nullable Witness witness;

    public HashCommitter(Job job, Optional<SourceIdentity> source, Store store) {
        this.job = job;
        this.store = store;
        store.verify();
        StoredEvents.verify(job.pipeline(), store);
        PublishedKeys.verify(job, store);
        owner = new HeadOwner(job, store);
        chain = new CommitChain(job, store, owner.head());
        recounts = new RecountWatcher(job, store);
        Audit audit = new Audit(job, chain);
        preparation = new StorePreparation(job, source, chain, audit);
        batches = new BatchWriter(job, chain, store);
        housekeeping = new Housekeeping(job, chain, batches, audit);
    }

    @Override
    public boolean sync() {
        housekeeping.advanceClock();
        recounts.clearIfAbandoned();
        Head stored = owner.head();
        if (chain.isInSyncWith(stored)) {
            return false;
        }
        // The head is read before the pause, because a pause that is asked for later moves the head again.
        while (recounts.awaitPause()) {
            stored = owner.head();
        }
        chain.moveTo(stored);
        sharding = preparation.run();
        batches.reload();
        housekeeping.recheckPublishedKeys();
        chain.synced();
        return true;
    }

    @Override
    public void writeHeartbeat(Heartbeat heartbeat) {
        new HashHeartbeats(store).write(heartbeat, chain.head());
    }

    @Override
    public void warn(String sentence) {
        chain.warnings.add(sentence);
    }

    @Override
    public void warn(String subject, String sentence) {
        chain.warnings.renew(subject, sentence);
    }

    @Override
    public void noteGap(Gap gap) {
        chain.noteGap(gap);
    }

    @Override
    public void markPartial(TimeSpans times) {
        chain.markPartial(List.of(), times);
    }

    @Override
    public void follow(List<DatedVersion> versions) {
        versions.forEach(chain::follow);
    }

    @Override
    public TimeSpans clickTimesOf(String log) {
        List<LogRange> ranges = new ArrayList<>();
        StoredRanges.forEach(chain.reads(), (key, range) -> {
            if (range.log().equals(log)) {
                ranges.add(range);
            }
        });
        return LogRange.clickTimesOf(ranges);
    }

    @Override
    public Witness witness() {
        if (witness == null) {
            witnessFile = new WitnessFile(job, chain.warnings::add, this::isOwner);
            witness = new HashWitness(job, chain, () -> ledger().read(), witnessFile);
        }
        return witness;
    }

    @Override
    public void close() {
        Optional.ofNullable(witnessFile).ifPresent(WitnessFile::close);
    }

    @Override
    public Output.Commit lastBatch() {
        return chain.head().output();
    }

    @Override
    public boolean isLatest() {
        return Head.read(store).equals(Optional.of(chain.head()));
    }

    @Override
    public boolean isOwner() {
        return !owner.isReplaced();
    }

    @Override
    public Map<String, String> position() {
        return StoredPosition.read(chain.reads());
    }

    @Override
    public Optional<String> mark(String name) {
        return Optional.of(Reads.text(chain.reads(), HashNames.POSITION, name)).filter(value -> !value.isEmpty());
    }

    @Override
    public Map<String, Long> linesRead(List<String> marks) {
        return StoredPosition.linesRead(marks, chain.reads());
    }

    @Override
    public Sharding sharding() {
        return requireNonNull(sharding);
    }

    @Override
    public LimitSnapshot limitSnapshot(Map<String, TouchedShards> touched) {
        return new StoredSnapshot(job, sharding(), touched, chain.head(), store);
    }

    @Override
    public WaitingLines waitingLines() {
        return batches.waitingLines();
    }

    @Override
    public Ledger ledger() {
        return batches.ledger();
    }

    @Override
    public Evidence evidenceOf(Expectation expectation) {
        return batches.evidence().getOrDefault(expectation.id(), Evidence.NONE);
    }

    @Override
    public Output.Commit nextBatch() {
        return new Output.Commit(lastBatch().history(), lastBatch().number() + 1, Values.randomId());
    }

    @Override
    public boolean commit(BatchCommit batch) {
        return batches.commit(batch);
    }

    @Override
    public boolean commitHousekeeping(Map<String, String> marks, boolean hasCaughtUp) {
        return housekeeping.commit(marks, hasCaughtUp);
    }

    @Override
    public boolean freeRoom() {
        return housekeeping.freeRoom();
    }

    @Override
    public void continueOutputAfter(long number) {
        Output.Commit kept = new Output.Commit(lastBatch().history(), number, "none");
        Instant lastCommit = Instant.ofEpochMilli(chain.head().outputMillis());
        chain.commitNotes(chain.head().next(kept, lastCommit), changes -> {});
    }
}
