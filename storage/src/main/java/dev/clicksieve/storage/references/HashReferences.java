package dev.clicksieve.storage.references;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.Copy;
import dev.clicksieve.application.reference.KeptVersions;
import dev.clicksieve.application.reference.ListEntry;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.ReferenceLoader;
import dev.clicksieve.application.reference.StoredReferences;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the {@link StoredList} or {@link StoredTable} of each list and table that is kept in the store. */
public record HashReferences(Job job, Store store) implements StoredReferences {
    @Override
    public <H> ReferenceLoader<H> loaderOf(Blacklist list, Broadcaster<H> broadcaster, BooleanSupplier hadEntries) {
        return new StoredListLoader<>(list, store, job.clock(), broadcaster, hadEntries);
    }

    @Override
    public <H> ReferenceLoader<H> loaderOf(Table table, Broadcaster<H> broadcaster) {
        return new StoredTableLoader<>(table, job, store, broadcaster);
    }

    @Override
    public void forEachEntry(Blacklist list, Instant clickTime, Consumer<ListEntry> visitor) {
        new StoredList(list, store).forEach(entry -> {
            if (!entry.hasEndedBy(clickTime)) {
                visitor.accept(entry);
            }
        });
    }

    @Override
    public List<LoadStatus> statuses() {
        Stream<LoadStatus> lists = job.pipeline().blacklists().stream()
                .filter(list -> list.origin() instanceof Origin.Stored)
                .flatMap(list ->
                        new StoredList(list, store).loadStatus(job.clock().instant()).stream());
        Stream<LoadStatus> tables = job.pipeline().tables().stream()
                .filter(table -> table.origin() instanceof Origin.Stored)
                .flatMap(table -> new StoredTable(table, job.pipeline(), store).loadStatus().stream());
        return Stream.concat(lists, tables).toList();
    }

    @Override
    public Matcher matcherIn(Copy copy, Blacklist list) {
        return StoredList.matcherIn(copy, list);
    }

    @Override
    public KeptVersions keptIn(Store.Provider witness) {
        return new WitnessedVersions(witness.open());
    }
}
