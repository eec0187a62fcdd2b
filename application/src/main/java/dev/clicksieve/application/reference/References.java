package dev.clicksieve.application.reference;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Shown;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The versions of a pipeline's lists and tables that are in force. One that cannot be read stops a start; later, the
 * last good version stays.
 */
public final class References<H> implements AutoCloseable {
    private final Job job;
    private final Store store;
    private final Depot<H> depot;
    private final Map<String, Supply<H>> supplies = new LinkedHashMap<>();
    private final Map<String, H> handles = new LinkedHashMap<>();
    private final Map<String, Standing> standings = Collections.synchronizedMap(new LinkedHashMap<>());

    public References(Job job, Store store, Depot<H> depot) {
        this.job = job;
        this.store = store;
        this.depot = depot;
        job.pipeline().blacklists().forEach(list -> supplies.put(Sieve.keyOf(list), supplyOf(list)));
        job.pipeline().tables().forEach(table -> supplies.put(Sieve.keyOf(table), supplyOf(table)));
        refresh();
    }

    /** One whole version of each, lists first and in the pipeline's order. Releases the versions that it replaces. */
    public Map<String, H> refresh() {
        Instant now = job.clock().instant();
        supplies.forEach((key, supply) -> {
            try {
                supply.poll(now).ifPresentOrElse(delivery -> install(key, delivery), () -> setTrouble(key, ""));
            } catch (Refusal | Outage e) {
                // A store that cannot be asked may hold a newer list, so no batch goes ahead without its answer.
                if (!handles.containsKey(key) || !(supply instanceof FileSupply<H>)) {
                    throw e;
                }
                setTrouble(key, String.valueOf(e.getMessage()));
            }
        });
        return new LinkedHashMap<>(handles);
    }

    /** Any thread may ask. */
    public List<Standing> standings() {
        return List.copyOf(standings.values());
    }

    @Override
    public void close() {
        handles.values().forEach(depot::release);
        handles.clear();
    }

    private void install(String key, Supply.Delivery<H> delivery) {
        H replaced = handles.put(key, delivery.kept().handle());
        Standing standing = new Standing(key, delivery.kept().size(), delivery.changed(), "");
        standings.put(key, standing);
        if (replaced != null) {
            depot.release(replaced);
            job.notices()
                    .tell(standing.kind() + " " + standing.name() + " has changed; its size is "
                            + Shown.number(standing.size()));
        }
    }

    private void setTrouble(String key, String trouble) {
        Standing standing = requireNonNull(standings.get(key));
        if (!standing.trouble().equals(trouble)) {
            standings.put(key, standing.troubled(trouble));
            if (!trouble.isEmpty()) {
                job.notices()
                        .tell(trouble + "; the last good version of " + standing.kind() + " " + standing.name()
                                + " stays in force");
            }
        }
    }

    private Supply<H> supplyOf(Blacklist list) {
        if (list.origin() instanceof Origin.File origin) {
            ReferenceFile file = job.files().at(origin.location());
            return new FileSupply<>(
                    file, stamp -> depot.load(new ListVersion(list, file, origin.encoding(), stamp), job.notices()));
        }
        if (list.origin() instanceof Origin.Values values) {
            values.entries().stream()
                    .flatMap(entry -> list.doubtAbout(entry).stream())
                    .findFirst()
                    .ifPresent(doubt -> job.notices().tell("list " + list.name() + ": " + doubt));
            return fixed(list.matcherOf(values.entries()), values.entries().size());
        }
        return list.origin() instanceof Origin.Given given
                ? fixed(given.reference(), 0)
                : new StoredList(list, store).supply(depot);
    }

    private Supply<H> supplyOf(Table table) {
        Set<String> needed = job.pipeline().usedColumns(table);
        if (table.origin() instanceof Origin.File origin) {
            ReferenceFile file = job.files().at(origin.location());
            return new FileSupply<>(
                    file, stamp -> depot.load(new TableVersion(table, needed, file, origin, stamp), job.notices()));
        }
        if (table.origin() instanceof Origin.Given given) {
            StoredTable.requireColumns(table, ((Lookup) given.reference()).columns(), needed);
            return fixed(given.reference(), 0);
        }
        return new StoredTable(table, needed, store).supply(job.store(), depot);
    }

    private Supply<H> fixed(Reference content, long size) {
        return Supply.once(() -> new Depot.Kept<>(depot.keep(content), size));
    }
}
