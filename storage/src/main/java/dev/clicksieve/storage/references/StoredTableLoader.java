package dev.clicksieve.storage.references;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.Copy;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.ReferenceLoader;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.RowsInForce;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Follows the loads of a {@link StoredTable}, and notices a store that has gone back to an earlier one. */
final class StoredTableLoader<H> implements ReferenceLoader<H> {
    private final Table table;
    private final Store store;
    private final Store.Provider provider;
    private final StoredTable stored;
    private final Broadcaster<H> broadcaster;
    private ReferenceVersion delivered = new ReferenceVersion("", Instant.MIN, 0, "", List.of());

    StoredTableLoader(Table table, Job job, Store store, Broadcaster<H> broadcaster) {
        this.table = table;
        this.store = store;
        this.provider = job.store();
        this.stored = new StoredTable(table, job.pipeline(), store);
        this.broadcaster = broadcaster;
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        ReferenceVersion load = stored.version().orElseThrow(() -> new Outage(withAdvice("is not in the store")));
        if (load.version().equals(delivered.version())) {
            return Optional.empty();
        }
        String hash = HashNames.rows(table, load.version());
        verify(load, hash);
        List<String> sampleKeys = Values.list(Reads.value(store, hash, StoredRows.SAMPLE_KEYS), String.class);
        Optional<RowsInForce> inForce = Values.json(Reads.value(store, hash, StoredRows.IN_FORCE), RowsInForce.class);
        H rows = broadcaster.broadcast(new StoredRows(provider, hash, load.columns(), stored.needed));
        delivered = load;
        Map<String, H> handles = Map.of(table.referenceKey(), rows);
        return Optional.of(
                new Loaded<>(handles, load.digest(), load.size(), load.changed(), List.of(), sampleKeys, inForce));
    }

    /** Every later version comes from {@code table load}. */
    @Override
    public boolean wasShrunkOnPurpose(LoadStatus good) {
        return !hasGoneBackFrom(good);
    }

    @Override
    public boolean hasGoneBackFrom(LoadStatus good) {
        return delivered.changed().isBefore(good.changed())
                && !delivered.digest().equals(good.version());
    }

    /** The executors read the rows from the store, which has only one version. */
    @Override
    public boolean hasLastingHandles() {
        return false;
    }

    @Override
    public Optional<Copy> copy() {
        Optional<ReferenceVersion> before = stored.version();
        return before.filter(load -> load.digest().equals(delivered.digest()))
                .flatMap(load -> Copy.of(
                        "",
                        load.columns(),
                        Copy.MOST_BYTES,
                        rows -> forEachRow(load, row -> rows.accept(row.values()))))
                .filter(whole -> stored.version().equals(before));
    }

    private void verify(ReferenceVersion load, String hash) {
        if (!load.key().equalsIgnoreCase(table.key())) {
            throw new Refusal(withAdvice("was loaded with the key " + SafeText.quoted(load.key())));
        }
        stored.needed.requireAmong(load.columns(), table);
        List<String> loadedWith = Values.list(Reads.value(store, hash, StoredRows.LOADED_WITH), String.class);
        stored.misfitOfKeys(loadedWith).ifPresent(misfit -> {
            throw stored.version().equals(Optional.of(load))
                    ? new Refusal(withAdvice("was loaded " + misfit))
                    : new Outage("table " + table.name() + " was replaced while it was being read");
        });
        // The table may have been loaded before the pipeline came to use a column as a number.
        if (!loadedWith.containsAll(stored.rules())) {
            UnaryOperator<Entry> rowReader =
                    stored.needed.rowReader(load.columns(), "the file that was loaded into table " + table.name());
            forEachRow(load, row -> {
                var unusedPlainRow = rowReader.apply(row);
            });
        }
    }

    private String withAdvice(String fault) {
        String name = table.name();
        return "table " + name + " " + fault + "; load it with: clicksieve table load FILE " + name + " CSV";
    }

    private void forEachRow(ReferenceVersion load, Consumer<Entry> visitor) {
        store.scan(HashNames.rows(table, load.version()), (key, row) -> {
            if (!StoredRows.isMarker(key) && (!table.isDated() || Periods.isOfRow(Values.text(key)))) {
                visitor.accept(StoredRows.decode(Values.text(key), Values.text(row)));
            }
        });
    }
}
