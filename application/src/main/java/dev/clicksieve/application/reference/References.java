package dev.clicksieve.application.reference;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Meanings;
import dev.clicksieve.application.cycle.Pulse;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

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

    private final Map<String, List<String>> doubts = new ConcurrentHashMap<>();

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
                if (!handles.containsKey(key) || !supply.keepsLastVersionAfter(e)) {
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

    /** The versions that are stale, and the doubts about those in force. Any thread may ask. */
    public List<String> notices() {
        return standings().stream()
                .flatMap(standing -> Stream.concat(
                        standing.trouble().isEmpty() ? Stream.empty() : Stream.of(standing.staleness()),
                        doubts.getOrDefault(standing.key(), List.of()).stream()))
                .toList();
    }

    @Override
    public void close() {
        handles.values().forEach(depot::release);
        handles.clear();
    }

    private void install(String key, Supply.Delivery<H> delivery) {
        delivery.handles()
                .forEach((name, handle) ->
                        Optional.ofNullable(handles.put(name, handle)).ifPresent(depot::release));
        delivery.doubts().forEach(job.notices()::tell);
        doubts.put(key, delivery.doubts());
        Standing standing = new Standing(key, delivery.size(), delivery.changed(), "");
        if (standings.put(key, standing) != null) {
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
                job.notices().tell(standing.troubled(trouble).staleness());
            }
        }
    }

    private Supply<H> supplyOf(Blacklist list) {
        if (list.origin() instanceof Origin.File origin) {
            ReferenceFile file = job.files().at(origin.location());
            return new FileSupply<>(
                    file, stamp -> load(Sieve.keyOf(list), new ListVersion(list, file, origin.encoding(), stamp)));
        }
        if (list.origin() instanceof Origin.Values values) {
            return fixed(
                    Sieve.keyOf(list),
                    list.matcherOf(values.entries()),
                    values.entries().size(),
                    values.entries().stream()
                            .flatMap(entry -> list.doubtAbout(entry).stream())
                            .limit(1)
                            .map(doubt -> "list " + list.name() + ": " + doubt)
                            .toList());
        }
        if (list.origin() instanceof Origin.Given given) {
            return fixed(Sieve.keyOf(list), given.reference(), 0, List.of());
        }
        return depot.searches()
                ? fixed(
                        Sieve.keyOf(list),
                        new StoredList(list, store).searching(job.clock().instant()),
                        0,
                        List.of())
                : new StoredListSupply<>(
                        list, store, depot, () -> hadEntries(Sieve.keyOf(list)) && Meanings.wasStored(list, store));
    }

    private Supply<H> supplyOf(Table table) {
        Set<String> needed = job.pipeline().usedColumns(table);
        if (table.origin() instanceof Origin.File origin) {
            ReferenceFile file = job.files().at(origin.location());
            return new FileSupply<>(
                    file, stamp -> load(Sieve.keyOf(table), new TableVersion(table, needed, file, origin, stamp)));
        }
        if (table.origin() instanceof Origin.Given given) {
            StoredTable.requireColumns(table, ((Lookup) given.reference()).columns(), needed);
            return fixed(Sieve.keyOf(table), given.reference(), 0, List.of());
        }
        return new StoredTable(table, needed, store).supply(job.store(), depot);
    }

    private Supply.Delivery<H> load(String key, FileVersion version) {
        if (version.emptiness().isPresent() && hadEntries(key)) {
            version.requireNotEmpty();
        }
        if (depot.searches()) {
            return new Supply.Delivery<>(
                    Map.of(key, depot.keep(version.searching())), 0, version.modified(), List.of());
        }
        List<String> found = new ArrayList<>();
        Depot.Kept<H> kept = depot.load(version, found::add);
        return new Supply.Delivery<>(Map.of(key, kept.handle()), kept.size(), version.modified(), found);
    }

    /** At a start, the size is taken from the heartbeat that the previous run left. */
    private boolean hadEntries(String key) {
        List<Standing> known = standings.containsKey(key)
                ? standings()
                : Pulse.read(store).map(Pulse::references).orElse(List.of());
        return known.stream().anyMatch(standing -> standing.key().equals(key) && standing.size() > 0);
    }

    private Supply<H> fixed(String key, Reference content, long size, List<String> found) {
        return Supply.once(now -> new Supply.Delivery<>(Map.of(key, depot.keep(content)), size, now, found));
    }
}
