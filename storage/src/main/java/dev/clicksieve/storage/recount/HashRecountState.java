package dev.clicksieve.storage.recount;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.recount.RecountState;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.counts.PublishedKeys;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.definitions.RenamePlan;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.ConsistentReads;
import dev.clicksieve.storage.hashes.Damage;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.HeadMoved;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.StoredLifts;
import dev.clicksieve.storage.history.StoredRanges;
import dev.clicksieve.storage.history.StoredRounds;
import dev.clicksieve.storage.join.StoredJoins;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.state.StoredBans;
import dev.clicksieve.storage.state.StoredSharding;
import dev.clicksieve.storage.state.TotalChanges;
import dev.clicksieve.storage.witness.WitnessReader;
import io.vavr.control.Try;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** A recount's hidden state, which is a whole pipeline's hashes under a prefix in the same store. */
public final class HashRecountState implements RecountState {
    /** How long the store is asked whether a swap was applied, if its reply was lost. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The hashes that a recount goes by. It may be needed to mend any other. */
    private static final List<String> NEEDED = List.of(
            HashNames.POSITION,
            HashNames.CLICK_TIMES,
            HashNames.FIRST_OFFSETS,
            HashNames.TABLE_VERSIONS,
            HashNames.LIFTS,
            HashNames.ROUNDS);

    private final Job job;
    private final RecountScope scope;
    private final Store store;
    private final RecountLock lock;
    private final PrefixedStore hidden;
    private final KeptBlocks keptBlocks;

    /** They are present if the recount reorders. */
    private Optional<List<StoredRounds.Fusion>> fusions = Optional.empty();

    public HashRecountState(Job job, RecountScope scope, Store store) {
        this.job = job;
        this.scope = scope;
        this.store = store;
        requireRecountable();
        this.keptBlocks = new KeptBlocks(scope, store);
        this.lock = RecountLock.take(job, store);
        this.hidden = new PrefixedStore(store, HashNames.prefixOfRecount(lock.id()));
        try {
            startWithTheSameSharding();
        } catch (RuntimeException e) {
            lock.release();
            throw e;
        }
    }

    @Override
    public Store.Provider hiddenStore() {
        return new PrefixedStore.Provider(job.store(), hidden.prefix());
    }

    @Override
    public void writeHeartbeat() {
        lock.writeHeartbeat();
    }

    /** It reads again if a ban was lifted while the position was being read. */
    @Override
    public Target target() {
        while (true) {
            String commit = commitOf(store);
            long lifts = StoredLifts.count(store);
            long nextRound = StoredRounds.nextNumberIn(store);
            Map<String, String> position = StoredPosition.read(store);
            Ledger ledger = StoredLedger.read(store);
            if (StoredLifts.count(store) == lifts) {
                return new Target(commitOf(store).equals(commit) ? commit : "", position, lifts, nextRound, ledger);
            }
        }
    }

    @Override
    public boolean isLatest(Target target) {
        return commitOf(store).equals(target.commit());
    }

    @Override
    public void pauseRun(Duration longest) {
        lock.pauseRun(longest);
    }

    @Override
    public void resumeRun() {
        lock.resumeRun();
    }

    @Override
    public Optional<Map<String, Long>> offsetsAtNextLift(Target target) {
        long next = StoredLifts.count(hidden) + 1;
        return next <= target.lifts() ? Optional.of(StoredRanges.offsetsAtLift(next, store)) : Optional.empty();
    }

    @Override
    public Iterator<Round.Numbered> roundsFrom(long number) {
        return StoredRounds.from(number, fusions.orElseGet(() -> StoredRounds.fusionsIn(store)), store);
    }

    @Override
    public void reorder() {
        fusions = Optional.of(StoredRounds.fusing(
                scope.range().equals(TimeSpan.ALL) ? TimeSpan.ALL : scope.neededTimes(), scope.now(), store));
    }

    @Override
    public Precedents precedentsOf(Map<String, TouchedShards> touched) {
        return keptBlocks.precedentsOf(touched);
    }

    @Override
    public Set<String> limitsWithKeptBlocks() {
        return keptBlocks.heeded();
    }

    @Override
    public long earliestWaiting() {
        return StoredJoins.progressIn(hidden).earliestWaiting();
    }

    @Override
    public void repeatNextLift() {
        PendingCommit.besideARun(job.pipeline(), hidden, commit -> {
            StoredLifts.Lift next = StoredLifts.read(StoredLifts.count(commit.store()) + 1, store);
            StoredBans.lift(next, job.pipeline().limits(), commit);
        });
    }

    @Override
    public Restatement compare(Runnable betweenPages) {
        return new RowComparison(scope, store, hidden, betweenPages);
    }

    @Override
    public List<BudgetUse> changedTotals() {
        return scope.adjustedLimits().stream()
                .flatMap(limit -> new TotalChanges(limit, scope.daysOf(limit), store, hidden).totals().stream())
                .toList();
    }

    @Override
    public boolean swap(Target target, boolean replacesLimits, RecountRecord record) {
        Optional<Head> head = Head.read(store).filter(live -> live.commit().equals(target.commit()));
        Optional<Head> hiddenHead = Head.read(hidden);
        if (head.isEmpty() || hiddenHead.isEmpty()) {
            return false;
        }
        PendingCommit commit = PendingCommit.after(head.get(), store);
        HiddenHashes recounted =
                new HiddenHashes(job.pipeline(), hidden.prefix(), new ConsistentReads(hidden, hiddenHead.get()));
        try {
            if (!Reads.text(recounted.store(), HashNames.POSITION, REACHED).equals(target.commit())) {
                return false;
            }
            new RenamePlan(job, commit.store()).requireNoSteps();
            new Swap(scope, recounted, commit, job.clock().instant()).write(replacesLimits, record.tables());
            keptBlocks.write(replacesLimits, commit);
            fusions.ifPresent(all -> StoredRounds.write(all, commit));
            Changes.Guard ofHidden =
                    hiddenHead.get().guard().prefixed(hidden.prefix()).guard().orElseThrow();
            commit.changes().alsoGuardedBy(lock.guard()).alsoGuardedBy(ofHidden);
            commit.changes().put(HashNames.RECOUNTS, lock.id(), Json.write(record));
            if (!commit.apply(job.pipeline(), head.get().inFormat(Head.FORMAT))) {
                return false;
            }
        } catch (HeadMoved e) {
            return false;
        } catch (Outage e) {
            requireApplied(e);
        }
        new WitnessReader(job, store).noteEdits();
        return true;
    }

    @Override
    public void close() {
        lock.release();
    }

    /** Giving up the lock first makes sure that a swap which is still on its way can never apply later. */
    private void requireApplied(Outage cause) {
        for (long start = System.nanoTime();
                System.nanoTime() - start < PATIENCE.toNanos();
                LockSupport.parkNanos(PATIENCE.toNanos() / 100)) {
            Try<Boolean> isApplied = Try.run(lock::release)
                    .map(unused ->
                            !Reads.text(store, HashNames.RECOUNTS, lock.id()).isEmpty());
            if (isApplied.contains(true)) {
                return;
            } else if (isApplied.isSuccess()) {
                throw cause instanceof StoreFull
                        ? cause
                        : new Refusal(cause.getMessage() + "; nothing was replaced", cause);
            }
        }
        throw new Refusal(
                cause.getMessage()
                        + "; the recount has replaced either all its windows or none, and status lists it if it has",
                cause);
    }

    private void requireRecountable() {

        if (Head.read(store).isEmpty()) {
            throw new Refusal(
                    "pipeline " + job.pipeline().name() + " has not read any line yet, so there is nothing to recount");
        } else if (!store.canSwap()) {
            throw new Refusal(job.store() + " cannot swap hashes, which a recount needs");
        }
        store.verify();
        PublishedKeys.verify(job, store);
        new RenamePlan(job, store).requireNoSteps();
        StoredDefinitions.checkLists(job.pipeline(), store);
        Inventory.check(job.pipeline(), store, NEEDED).ifPresent(Damage::refuse);
    }

    /** A limit's window can be swapped in only if its keys are hashed and spread as those of the other windows are. */
    private void startWithTheSameSharding() {
        Sharding sharding = StoredSharding.read(store).sharding();

        Map<String, Integer> unchanged = new HashMap<>(sharding.fields());
        job.pipeline().limits().stream()
                .filter(MeaningChanges.in(store, job.pipeline())::affect)
                .map(Limit::name)
                .forEach(unchanged::remove);
        Sharding same = new Sharding(sharding.seed(), sharding.shards(), unchanged)
                .covering(job.pipeline().limits());
        PendingCommit first = PendingCommit.after(Head.beforeAnyCommit(Values.randomId()), hidden);
        job.pipeline().limits().forEach(limit -> StoredSharding.noteUsageOf(limit, same, first.changes()));
        JoinSwap.begin(job.pipeline(), same, store, first.changes());
        StoredLifts.skipIn(first.changes(), store);
        var unused = first.apply(job.pipeline(), first.head().next());
    }

    private static String commitOf(Store store) {
        return Head.read(store)
                .map(Head::commit)
                .orElseThrow(() -> new Refusal("the pipeline has been reset during the recount"));
    }
}
