package dev.clicksieve.storage.run;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.join.StoredJoins;
import dev.clicksieve.storage.ledger.LedgerWarnings;
import dev.clicksieve.storage.ledger.StoredBreakdown;
import dev.clicksieve.storage.ledger.StoredEvidence;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.state.StoredEvents;
import dev.clicksieve.storage.state.StoredLimits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Commits batches. It holds the ledger, the evidence and the counts' windows as of the last commit. */
final class BatchWriter {
    private final Job job;
    private final CommitChain chain;
    private final List<StoredCount> counts = new ArrayList<>();
    private volatile Ledger ledger;
    private volatile Map<String, Evidence> evidence;

    /** They are read when a batch first needs them. */
    private @Nullable WaitingLines waiting;

    BatchWriter(Job job, CommitChain chain, Store store) {
        this.job = job;
        this.chain = chain;
        ledger = StoredLedger.read(store);
        evidence = StoredEvidence.read(store);
    }

    /** Returns false, having changed nothing in the store, if the head has moved. */
    boolean commit(BatchCommit batch) {
        Ledger lines = batch.tally().ledger();
        if (!lines.balances()) {
            throw new IllegalStateException("a batch's lines are not all accounted for: " + lines);
        }
        Instant now = job.clock().instant();
        PendingCommit commit = chain.beginWithGaps(batch.ranges());

        chain.history().add(batch, commit);
        Map<String, Long> expired = addToCounts(batch, commit);
        Ledger next = addToLedger(batch, expired, commit);
        StoredLimits.write(job.pipeline(), batch.limits(), commit, now);
        StoredJoins.write(job.pipeline(), batch.joins(), commit);
        batch.joins().warnings().forEach(chain.warnings::renew);
        StoredEvents.write(batch.limits().events(), commit);
        StoredPosition.write(batch.marks(), batch.lineNumbers(), commit.changes());
        StoredEvidence.replace(evidence, batch.evidence(), commit.changes());

        boolean isApplied = chain.applyWithGaps(commit, chain.head().next(batch.id(), now));
        if (isApplied) {
            ledger = next;
            evidence = batch.evidence();
            Optional.ofNullable(waiting)
                    .ifPresent(joined -> joined.committed(batch.joins().after()));
        }
        return isApplied;
    }

    /** Reads anew all that it holds. Each sync calls it, and the first must come before any commit. */
    void reload() {
        waiting = null;
        counts.clear();
        job.pipeline().counts().forEach(count -> counts.add(new StoredCount(count, job.pipeline(), chain.reads())));
        ledger = StoredLedger.read(chain.reads());
        evidence = StoredEvidence.read(chain.reads());
    }

    WaitingLines waitingLines() {
        waiting = waiting == null ? StoredJoins.read(job.pipeline(), chain.reads()) : waiting;
        return waiting;
    }

    List<StoredCount> counts() {
        return counts;
    }

    Ledger ledger() {
        return ledger;
    }

    Map<String, Evidence> evidence() {
        return evidence;
    }

    /** Returns, for each count, the clicks that it has left out because their windows are past its {@code keep}. */
    private Map<String, Long> addToCounts(BatchCommit batch, PendingCommit commit) {
        Map<String, Long> expired = new HashMap<>();
        Map<String, List<Map.Entry<Cell, List<Total>>>> cells = batch.tally().cells().entrySet().stream()
                .collect(Collectors.groupingBy(cell -> cell.getKey().count()));
        for (StoredCount count : counts) {
            String name = count.name();
            LongConsumer onStoredCells = stored -> batch.onStoredCells().accept(name, stored);
            Map<Long, Long> leftOut =
                    count.add(cells.getOrDefault(name, List.of()), commit, chain.clock.now(), onStoredCells);
            if (!leftOut.isEmpty()) {
                leftOut.values().forEach(clicks -> expired.merge(name, clicks, Long::sum));
                chain.history().addExpired(name, leftOut.keySet(), commit);
            }
        }
        return expired;
    }

    /** Returns the whole ledger afterwards. */
    private Ledger addToLedger(BatchCommit batch, Map<String, Long> expired, PendingCommit commit) {
        Ledger added = batch.tally().ledger().plus(Ledger.ofExpired(expired));
        Ledger next = ledger.plus(added);
        List<KeyedRule> tooLate = batch.limits().tooLate();
        StoredLedger.write(commit.changes(), next);
        StoredBreakdown.add(batch.tally().breakdown(), commit);
        StoredLedger.addRejects(commit.changes(), commit.store(), batch.rejects());
        LedgerWarnings.raise(job.pipeline(), added, next, expired.keySet(), tooLate, chain.warnings);
        return next;
    }
}
