package dev.clicksieve.storage.references;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.Copy;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.ReferenceLoader;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Entries;
import dev.clicksieve.domain.blacklist.ListEdits;
import dev.clicksieve.domain.blacklist.Matcher;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Follows a stored list. It reads the list once, and from then on only the edits, which reach the executors as a small
 * {@link ListEdits} beside the large list.
 */
final class StoredListLoader<H> implements ReferenceLoader<H> {
    /** Past this many edited entries, and a tenth of the list, it is cheaper to read the list again. */
    private static final int MOST_EDITED = 20_000;

    private final Blacklist list;
    private final Store store;
    private final InstantSource clock;
    private final StoredList stored;
    private final Broadcaster<H> broadcaster;

    /** The ends of the entries that the list was built from, for those that have one. */
    private final Map<String, Instant> builtEnds = new HashMap<>();

    /** The edits since then, each entry with its end. An entry that was renewed is in both. */
    private final Map<String, Instant> added = new HashMap<>();

    private final Map<String, Instant> removed = new HashMap<>();
    private Optional<StoredListVersion> delivered = Optional.empty();
    private boolean mustReload = true;

    /** Whether the delivered version has had no fewer edits than the last, whatever its editor's clock said. */
    private boolean hasFollowedOn;

    private long builtFrom;

    /** Whether the list had entries when the previous run, or this one, last saw it. */
    private final BooleanSupplier hadEntries;

    StoredListLoader(
            Blacklist list, Store store, InstantSource clock, Broadcaster<H> broadcaster, BooleanSupplier hadEntries) {
        this.hadEntries = hadEntries;
        this.list = list;
        this.store = store;
        this.clock = clock;
        this.stored = new StoredList(list, store);
        this.broadcaster = broadcaster;
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        StoredListVersion listVersion = StoredListVersion.read(store, list);
        if (!mustReload && delivered.equals(Optional.of(listVersion))) {
            return Optional.empty();
        }
        boolean wasInSync = !mustReload;
        mustReload = true; // It stays so if anything below fails half way.
        Map<String, H> handles = new LinkedHashMap<>();
        if (!wasInSync || !follow(listVersion)) {
            listVersion = reload(handles);
        }
        handles.put(list.editsKey(), broadcaster.broadcast(new ListEdits(list, added, removed)));

        long number = listVersion.number();
        hasFollowedOn = delivered.filter(last -> last.number() <= number).isPresent();
        delivered = Optional.of(listVersion);
        mustReload = false;
        Instant changed = listVersion.equals(StoredListVersion.NONE) ? clock.instant() : listVersion.changed();
        return Optional.of(
                new Loaded<>(handles, listVersion.version(), size(), changed, List.of(), List.of(), Optional.empty()));
    }

    /** If the store cannot be reached, it may hold a newer list, so no batch goes ahead. */
    @Override
    public boolean keepsLastVersionAfter(RuntimeException failure) {
        return failure instanceof Vanished;
    }

    @Override
    public boolean wasShrunkOnPurpose(LoadStatus good) {
        return delivered.flatMap(StoredListVersion::shrunk).stream().anyMatch(time -> !time.isBefore(good.changed()));
    }

    @Override
    public boolean hasGoneBackFrom(LoadStatus good) {
        StoredListVersion last = delivered.orElse(StoredListVersion.NONE);
        return !hasFollowedOn
                && !last.equals(StoredListVersion.NONE)
                && last.changed().isBefore(good.changed());
    }

    /** The version is read last, because a command may remove an entry while the others are looked for. */
    @Override
    public List<String> entriesLostFrom(LoadStatus good, Supplier<Optional<Copy>> copy) {
        List<String> missing = copy.get().map(stored::missingOf).orElse(List.of());
        return StoredListVersion.read(store, list)
                        .shrunk()
                        .filter(good.changed()::isBefore)
                        .isPresent()
                ? List.of()
                : missing;
    }

    @Override
    public Optional<Copy> copy() {
        return stored.copy();
    }

    /** Applies the edits since the last version. Returns false if the list must be read again instead. */
    private boolean follow(StoredListVersion listVersion) {
        Optional<List<ListEdit.Change>> changes = changesBetween(delivered.orElseThrow(), listVersion);
        if (changes.isEmpty()) {
            return false;
        }
        changes.get().forEach(this::apply);
        return fitsOverTheList();
    }

    /** How many entries there are, ended ones included. */
    private long size() {
        return builtFrom + added.size() - removed.size();
    }

    private boolean fitsOverTheList() {
        return added.size() + removed.size() <= Math.max(MOST_EDITED, builtFrom / 10);
    }

    /** Returns nothing unless the store still has every edit between the two versions. */
    private Optional<List<ListEdit.Change>> changesBetween(StoredListVersion from, StoredListVersion to) {
        List<ListEdit.Change> changes = new ArrayList<>();
        String version = from.version();
        for (long number = from.number() + 1; number <= to.number(); number++) {
            Optional<ListEdit> edit = ListEdit.read(store, list, number);
            if (edit.isEmpty() || !edit.get().after().equals(version)) {
                return Optional.empty();
            }
            changes.addAll(edit.get().changes());
            version = edit.get().version();
        }
        return version.equals(to.version()) ? Optional.of(changes) : Optional.empty();
    }

    private void apply(ListEdit.Change change) {
        if (added.remove(change.value()) == null && change.wasStored()) {
            removed.put(change.value(), builtEnds.getOrDefault(change.value(), Entries.NO_END));
        }
        if (!change.until().equals(ListEdit.REMOVED)) {
            added.put(change.value(), change.until());
        }
    }

    /** Reads all entries, and applies the edits that were made meanwhile. Returns the version that results. */
    private StoredListVersion reload(Map<String, H> handles) {
        while (true) {
            StoredListVersion before = StoredListVersion.read(store, list);
            boolean isLost =
                    before.equals(StoredListVersion.NONE) ? hadEntries.getAsBoolean() : stored.hasLostEntries(before);
            if (isLost && before.equals(StoredListVersion.read(store, list))) {

                throw new Vanished(list);
            }
            Set<String> seen = broadcaster.containers().newSet();
            Matcher matcher = build(seen);
            StoredListVersion after = StoredListVersion.read(store, list);
            Optional<List<ListEdit.Change>> meanwhile = changesBetween(before, after);
            // The scan may have met a value before or after any of its edits, so only the last edit of each matters.
            Map<String, Instant> ends = new HashMap<>();
            meanwhile.orElse(List.of()).forEach(change -> ends.put(change.value(), change.until()));
            ends.forEach((value, until) -> apply(new ListEdit.Change(value, seen.contains(value), until)));
            if (meanwhile.isPresent() && fitsOverTheList()) {
                handles.put(list.referenceKey(), broadcaster.broadcast(matcher));
                return after;
            }
        }
    }

    private Matcher build(Set<String> seen) {
        Stream.of(added, removed, builtEnds).forEach(Map::clear);
        builtFrom = 0;
        Entries entries = list.newEntries(broadcaster.containers().newSet());
        stored.forEach(entry -> {
            if (seen.add(entry.value())) {
                entry.until().ifPresent(end -> builtEnds.put(entry.value(), end));
                entries.add(entry.value(), entry.end()).ifPresent(fault -> {
                    throw new Refusal(
                            "list " + list.name() + " in the store: " + fault + "; take it out with blacklist remove");
                });
                builtFrom++;
            }
        });
        return entries.matcher();
    }

    private static final class Vanished extends Refusal {
        Vanished(Blacklist list) {
            super("entries of list " + list.name()
                    + " have vanished from the store; restore it, or add them again with blacklist add");
        }
    }
}
