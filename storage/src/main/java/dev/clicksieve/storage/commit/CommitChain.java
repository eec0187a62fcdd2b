package dev.clicksieve.storage.commit;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.hashes.ConsistentReads;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.HeadMoved;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.DatedVersions;
import dev.clicksieve.storage.history.HistoryWriter;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.history.StoredTableVersions;
import dev.clicksieve.storage.ledger.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run's transactions, each guarded by the {@link Head} that was last read or written. Warnings, gaps and the clock
 * for deletions wait here for a commit to carry them.
 */
public final class CommitChain {
    public final Warnings warnings;
    public final RetentionClock clock;
    private final Job job;
    private final Store store;
    private volatile Head head;

    /** Whether what the run holds in memory is what the store held at {@link #head}. */
    private boolean isInSync;

    private @Nullable HistoryWriter history;

    /** The gaps that no commit has recorded yet, by their marks. */
    private final Map<Map<String, String>, Committer.Gap> gaps = new HashMap<>();

    /** The latest version that the store has of each dated table, as far as that has been read. */
    private final Map<String, String> datedVersions = new HashMap<>();

    public CommitChain(Job job, Store store, Head head) {
        this.job = job;
        this.store = store;
        this.head = head;
        this.warnings = new Warnings(job.notices());
        this.clock = new RetentionClock(job, store, head);
    }

    public Head head() {
        return head;
    }

    /** The store as of {@link #head}. Reading it fails with an {@link Outage} once the head has moved. */
    public Store reads() {
        return new ConsistentReads(store, head);
    }

    public HistoryWriter history() {
        return requireNonNull(history);
    }

    public boolean isInSyncWith(Head stored) {
        isInSync &= stored.equals(head);
        return isInSync;
    }

    /** Goes on from a head that the store has. Call {@link #synced} once all else has been read anew. */
    public void moveTo(Head stored) {
        isInSync = false;
        head = stored;
    }

    public void synced() {
        history = new HistoryWriter(job.pipeline(), reads());
        datedVersions.clear();
        isInSync = true;
    }

    /** Starts a commit. That changes what is held in memory, which differs from the store until it is applied. */
    public PendingCommit begin() {
        isInSync = false;
        return PendingCommit.after(head, store);
    }

    /** Ends a commit that has turned out to change nothing. */
    public void skip() {
        isInSync = true;
    }

    /** Returns false, having changed nothing, if the head has moved. */
    public boolean apply(PendingCommit commit, Head next) {
        warnings.writeTo(commit.changes(), commit.store(), job.clock().instant());
        clock.writeTo(commit.changes());
        isInSync = commit.apply(job.pipeline(), next);
        if (isInSync) {
            head = next;
            warnings.stored();
        }
        return isInSync;
    }

    public void noteGap(Committer.Gap gap) {
        gaps.merge(gap.marks(), gap, (one, other) -> one.wasRead() ? one : other);
    }

    /**
     * Starts a commit that records the gaps. Apply it with {@link #applyWithGaps}.
     *
     * @param following the ranges of the commit's own lines
     */
    public PendingCommit beginWithGaps(List<LogRange> following) {
        PendingCommit commit = begin();
        gaps.values()
                .forEach(gap -> history().addGap(gap, following, job.clock().instant(), commit));
        return commit;
    }

    public boolean applyWithGaps(PendingCommit commit, Head next) {
        if (apply(commit, next)) {
            gaps.clear();
        }
        return isInSync;
    }

    /** Commits a few changes with all that is waiting, also to a full store. It throws if the head has moved. */
    public void commitNotes(Head next, Consumer<Changes> writer) {
        PendingCommit commit = beginWithGaps(List.of());
        writer.accept(commit.changes().evenIfFull());
        if (!applyWithGaps(commit, next)) {
            throw new HeadMoved();
        }
    }

    /** Makes a commit that carries nothing else, also to a full store. It throws if the head has moved. */
    public void commitEvenIfFull(Consumer<PendingCommit> writer) {
        commitEvenIfFull(head.next(), writer);
    }

    public void commitEvenIfFull(Head next, Consumer<PendingCommit> writer) {
        PendingCommit commit = begin();
        writer.accept(commit);
        commit.changes().evenIfFull();
        moveOrThrow(commit, next);
    }

    /** Writes under the same head, so this counts as no commit. It throws if the head has moved. */
    public void write(Consumer<Changes> writer) {
        PendingCommit commit = begin();
        writer.accept(commit.changes());
        moveOrThrow(commit, head);
    }

    /** Marks the counts of these names as partial at some click times. No name stands for all counts. */
    public void markPartial(List<String> counts, TimeSpans times) {
        if (!times.spans().isEmpty()) {
            commitEvenIfFull(commit -> new PartialTimes(commit.store()).addTo(counts, times, commit.changes()));
            synced();
        }
    }

    /** Records a version of a dated table, unless it is the latest already. It throws if the head has moved. */
    public void follow(DatedVersion next) {
        String latest = datedVersions.computeIfAbsent(
                next.table(),
                table -> DatedVersions.latest(table, reads())
                        .map(DatedVersion::version)
                        .orElse(""));
        if (!latest.equals(next.version())) {
            PendingCommit commit = begin();
            StoredTableVersions.edit(
                    next.table(),
                    commit,
                    byVersion -> DatedVersions.record(next, byVersion, job.pipeline(), commit, warnings::add));
            commit.changes().evenIfFull();
            if (!apply(commit, head.next())) {
                throw new HeadMoved();
            }
            synced();
        }
    }

    private void moveOrThrow(PendingCommit commit, Head next) {
        if (!commit.apply(job.pipeline(), next)) {
            throw new HeadMoved();
        }
        head = next;
    }
}
