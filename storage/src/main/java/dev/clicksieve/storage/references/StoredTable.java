package dev.clicksieve.storage.references;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.NeededColumns;
import dev.clicksieve.application.reference.TableVersion;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.PeriodIndex;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A table that is kept in the store. Each load fills a hash of its own, and one transaction puts it in force. */
public final class StoredTable {
    private static final int ROWS_PER_WRITE = 10_000;
    private static final String VERSION = "version";
    private static final String IGNORE_CASE = "ignore-case";
    private static final String VALID_FROM = "valid-from ";

    private final Table table;
    final NeededColumns needed;
    private final ZoneId zone;
    private final Store store;

    public StoredTable(Table table, Pipeline pipeline, Store store) {
        this.table = table;
        this.needed = NeededColumns.of(pipeline, table);
        this.zone = pipeline.zone();
        this.store = store;
    }

    /** Replaces the table with a CSV file's rows, and returns how many there are. A failed load changes nothing. */
    public long load(ReferenceFile file, InstantSource clock) {
        Origin.Stored stored = (Origin.Stored) table.origin();
        Origin.File origin = new Origin.File(file.toString(), stored.encoding(), stored.separator());
        TableVersion source = TableVersion.of(table, zone, needed.asWritten(), file, origin, file.stamp());
        if (version().filter(old -> old.size() > 0).isPresent()) {
            source.requireNotEmpty();
        }
        String version = begin(file.digest());
        try {
            long size;
            PeriodIndex index = new PeriodIndex(table, source.columns());
            try (Stream<Entry> entries = source.entries()) {
                UnaryOperator<Entry> rowReader = needed.rowReader(source.columns(), file);
                Consumer<Entry> taker = row -> {
                    Entry plain = rowReader.apply(row);
                    if (table.isDated()) {
                        index.add(plain.key(), plain.values());
                    }
                };
                size = write(source, entries.iterator(), taker, version);
            }
            write(
                    source,
                    index.indexRows()
                            .map(row -> new Entry(row.getKey(), row.getValue(), 0))
                            .iterator(),
                    row -> {},
                    version);
            String hash = HashNames.rows(table, version);
            Changes swap = whileLoading(version)
                    .drop(HashNames.loading(table))
                    .put(hash, StoredRows.SAMPLE_KEYS, Values.of(Json.write(source.sampleKeys())))
                    .put(hash, StoredRows.LOADED_WITH, Values.of(Json.write(rules())));
            if (table.isDated()) {
                swap.put(hash, StoredRows.IN_FORCE, Values.of(Json.write(index.rowsInForce())));
            }
            version().ifPresent(old -> swap.drop(HashNames.rows(table, old.version())));
            apply(new ReferenceVersion(version, clock.instant(), size, table.key(), source.columns())
                    .writeTo(swap, table.referenceKey()));
            return size;
        } catch (Refusal e) {
            store.apply(whileLoading(version).drop(HashNames.loading(table)).drop(HashNames.rows(table, version)));
            throw e;
        }
    }

    Optional<LoadStatus> loadStatus() {
        String key = table.referenceKey();
        return version().map(load -> new LoadStatus(key, load.digest(), load.size(), load.changed(), ""));
    }

    /** What the pipeline asks of the rows. A load records it, so that a run need not check every row again. */
    List<String> rules() {
        List<String> rules = new ArrayList<>(table.ignoresCase() ? List.of(IGNORE_CASE) : List.of());
        if (table.isDated()) {
            rules.add(VALID_FROM + Case.fold(table.validFrom()) + " in the zone " + zone.normalized());
        }
        needed.numbers()
                .forEach(column -> rules.add((column.isMax() ? "max " : "") + (column.isCharged() ? "charged " : "")
                        + "number like " + needed.decimalMark().example() + " in " + column.name()));
        return rules;
    }

    /** Says how the keys of a load with these rules differ from those that the pipeline needs, if they do. */
    Optional<String> misfitOfKeys(List<String> loadedWith) {
        Predicate<String> isOfKeys = rule -> rule.equals(IGNORE_CASE) || rule.startsWith(VALID_FROM);
        List<String> wanted = rules();
        return Stream.concat(
                        wanted.stream()
                                .filter(isOfKeys.and(rule -> !loadedWith.contains(rule)))
                                .map(rule -> "without " + rule),
                        loadedWith.stream()
                                .filter(isOfKeys.and(rule -> !wanted.contains(rule)))
                                .map(rule -> "with " + rule))
                .findFirst();
    }

    /** Starts a load. An earlier load that is still going, or was killed, is cancelled and its rows are deleted. */
    private String begin(String digest) {
        var unused = version();
        String earlier = Reads.text(store, HashNames.loading(table), VERSION);
        String version = digest + ReferenceVersion.AFTER_DIGEST + Values.randomId();
        apply(whileLoading(earlier)
                .drop(HashNames.rows(table, earlier))
                .put(HashNames.loading(table), VERSION, version)
                .put(HashNames.rows(table, version), StoredRows.PRESENT, Values.of(1)));
        return version;
    }

    /** Writes all these rows, each after it was given to a taker, and returns how many of their keys are new. */
    private long write(TableVersion source, Iterator<Entry> rows, Consumer<Entry> taker, String version) {
        long added = 0;
        while (rows.hasNext()) {
            added += writeSome(source, rows, taker, version);
        }
        return added;
    }

    private int writeSome(TableVersion source, Iterator<Entry> rows, Consumer<Entry> taker, String version) {
        Map<String, Entry> chunk = new LinkedHashMap<>();
        for (long characters = 0; rows.hasNext() && chunk.size() < ROWS_PER_WRITE && characters < 8_000_000; ) {
            Entry row = rows.next();
            taker.accept(row);
            source.requireSameRow(row, chunk.computeIfAbsent(row.key(), unused -> row));
            characters += row.values().stream().mapToInt(String::length).sum();
        }
        String hash = HashNames.rows(table, version);
        Iterator<byte[]> earlier = Reads.values(store, hash, chunk.keySet()).iterator();
        Changes changes = whileLoading(version);
        int added = 0;
        for (Entry row : chunk.values()) {
            byte[] stored = earlier.next();
            if (stored.length > 0) {
                source.requireSameRow(row, StoredRows.decode(row.key(), Values.text(stored)));
            } else {
                changes.put(hash, row.key(), StoredRows.encode(row));
                added++;
            }
        }
        apply(changes);
        return added;
    }

    private Changes whileLoading(String version) {
        return Changes.guardedBy(HashNames.loading(table), VERSION, version);
    }

    private void apply(Changes changes) {
        if (!store.apply(changes)) {
            throw new Refusal("a newer load of table " + table.name() + " has started, so this one stops");
        }
    }

    Optional<ReferenceVersion> version() {
        return ReferenceVersion.read(store, table.referenceKey());
    }
}
