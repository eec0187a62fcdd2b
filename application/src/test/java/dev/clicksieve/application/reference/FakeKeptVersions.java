package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.table.Table;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The versions that a witness keeps, in a store that has no lists or tables of its own. */
public final class FakeKeptVersions implements KeptVersions, StoredReferences {
    public final Map<String, LastGood> lastGood = new HashMap<>();
    public final Map<List<String>, Copy> copies = new HashMap<>();
    public boolean isFull;

    @Override
    public Optional<LastGood> lastGood(String key) {
        return Optional.ofNullable(lastGood.get(key));
    }

    @Override
    public void record(LastGood good) {
        if (isFull) {
            throw new StoreFull("the disk is full");
        }
        lastGood.put(good.status().key(), good);
    }

    @Override
    public boolean hasCopy(String key, String version) {
        return copies.containsKey(List.of(key, version));
    }

    @Override
    public void keep(String key, String version, Copy copy) {
        copies.put(List.of(key, version), copy);
    }

    @Override
    public Optional<Copy> copyOf(String key, String version) {
        return Optional.ofNullable(copies.get(List.of(key, version)));
    }

    @Override
    public void prune(Collection<String> keys, Instant now) {}

    @Override
    public void close() {}

    @Override
    public KeptVersions keptIn(Store.Provider witness) {
        return this;
    }

    @Override
    public <H> ReferenceLoader<H> loaderOf(Blacklist list, Broadcaster<H> broadcaster, BooleanSupplier hadEntries) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <H> ReferenceLoader<H> loaderOf(Table table, Broadcaster<H> broadcaster) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void forEachEntry(Blacklist list, Instant clickTime, Consumer<ListEntry> visitor) {}

    @Override
    public Matcher matcherIn(Copy copy, Blacklist list) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<LoadStatus> statuses() {
        return List.of();
    }
}
