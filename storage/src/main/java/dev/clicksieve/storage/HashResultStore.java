package dev.clicksieve.storage;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Bans;
import dev.clicksieve.application.query.CountReader;
import dev.clicksieve.application.query.LedgerReader;
import dev.clicksieve.application.query.ResultStore;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.application.query.StoredRules;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.storage.commit.RetentionClock;
import dev.clicksieve.storage.counts.PublishedKeys;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.definitions.HashRules;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.query.HashCountReader;
import dev.clicksieve.storage.statement.ClosedWindows;
import dev.clicksieve.storage.statement.HashStatements;
import dev.clicksieve.storage.upgrade.OldUsage;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** A pipeline's state, for its readers. */
final class HashResultStore extends OpenStore implements ResultStore {
    private final Optional<Store> witnessStore;

    HashResultStore(Job job) {
        super(job);
        this.witnessStore = job.witness().map(Store.Provider::open);
    }

    @Override
    public LedgerReader ledger() {
        return new HashLedger(job, view);
    }

    @Override
    public StoredRules rules() {
        return new HashRules(job, readable());
    }

    @Override
    public CountReader readerOf(Count count, ZoneId zone, Runnable pace) {
        return new HashCountReader(job.pipeline(), zone, totalsOf(count, pace));
    }

    @Override
    public StatementStore statementsOf(String name, Count count, ZoneId zone, Runnable pace) {
        return new HashStatements(job, name, zone, witnessStore, () -> totalsOf(count, pace));
    }

    @Override
    public boolean isExpired(Cell cell) {
        Count count = job.pipeline().count(cell.count()).orElseThrow();
        return StoredCount.isExpired(count, job.pipeline(), cell.window(), view, RetentionClock.timeOf(job, view));
    }

    @Override
    public LimitStates limitStates() {
        return new OldUsage(readable());
    }

    @Override
    public Bans bans() {
        return new HashBans(job, view);
    }

    /** The names are listed beforehand, as a running job would commit sooner than a large store can be searched. */
    @Override
    public void reset(String count) {
        Set<String> hashes = Inventory.everyName(readable());
        PendingCommit.besideARun(job.pipeline(), view, commit -> {
            StoredCount.deleteAll(job.pipeline(), count, hashes, new PartialTimes(commit.store()), commit);
            ClosedWindows.noteReset(count, view, witnessStore, commit.changes());
            StoredLedger.forget(count, commit.changes().evenIfFull());
        });
    }

    @Override
    public void reset() {
        witness().clear();
        Changes changes = Changes.unguarded().evenIfFull();
        readable().hashes().stream().filter(HashNames::isResult).forEach(changes::drop);
        new PublishedKeys(job.pipeline(), view).deleteCopiesOf(hash -> true, changes);
        ClosedWindows.noteResetOfAll(view, witnessStore, changes);
        if (!changes.isEmpty()) {
            view.apply(changes);
        }
    }

    @Override
    public void close() {
        witnessStore.ifPresent(Store::close);
        super.close();
    }

    private TotalsReader totalsOf(Count count, Runnable pace) {
        return new TotalsReader(count, view, pace, witness().partialTimesOf(count));
    }
}
