package dev.clicksieve.storage;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.ReferenceLoader;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Entries;
import dev.clicksieve.domain.blacklist.ListEdits;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.text.SafeText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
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
    private final StoredList stored;
    private final Broadcaster<H> broadcaster;
    private final Set<String> added = new HashSet<>();
    private final Set<String> removed = new HashSet<>();

    /** The stored entries that will expire, and those that have. */
    private final Map<String, Instant> timed = new HashMap<>();

    private final Set<String> expired = new HashSet<>();
    private final PriorityQueue<Map.Entry<String, Instant>> expiries =
            new PriorityQueue<>(Map.Entry.comparingByValue());
    private Optional<StoredListVersion> delivered = Optional.empty();
    private boolean mustReload = true;
    private long builtFrom;

    /** Whether the list had entries when the previous run, or this one, last saw it. */
    private final BooleanSupplier hadEntries;

    private long vanishedEntries;

    StoredListLoader(Blacklist list, Store store, Broadcaster<H> broadcaster, BooleanSupplier hadEntries) {
        this.hadEntries = hadEntries;
        this.list = list;
        this.store = store;
        this.stored = new StoredList(list, store);
        this.broadcaster = broadcaster;
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        StoredListVersion listVersion = StoredListVersion.read(store, list);
        boolean isExpiring =
                !expiries.isEmpty() && !now.isBefore(expiries.element().getValue());
        if (!mustReload && delivered.equals(Optional.of(listVersion)) && !isExpiring) {
            return Optional.empty();
        }
        boolean wasInSync = !mustReload;
        mustReload = true; // It stays so if anything below fails half way.
        Map<String, H> handles = new LinkedHashMap<>();
        if (!wasInSync || !follow(listVersion, now)) {
            listVersion = reload(now, handles);
        }
        handles.put(list.editsKey(), broadcaster.broadcast(new ListEdits(list, added, removed)));
        List<String> warnings = warningsAbout(listVersion);
        delivered = Optional.of(listVersion);
        mustReload = false;
        Instant changed = listVersion.equals(StoredListVersion.NONE) ? now : listVersion.changed();
        return Optional.of(new Loaded<>(handles, listVersion.version(), size(), changed, warnings, List.of()));
    }

    /** If the store cannot be reached, it may hold a newer list, so no batch goes ahead. */
    @Override
    public boolean keepsLastVersionAfter(RuntimeException failure) {
        return failure instanceof Vanished;
    }

    /** Applies the edits since the last version. Returns false if the list must be read again instead. */
    private boolean follow(StoredListVersion listVersion, Instant now) {
        Optional<List<ListEdit.Change>> changes = changesBetween(delivered.orElseThrow(), listVersion);
        if (changes.isEmpty()) {
            return false;
        }
        changes.get().forEach(change -> apply(change, now));
        while (!expiries.isEmpty() && !now.isBefore(expiries.element().getValue())) {
            Map.Entry<String, Instant> due = expiries.remove();
            if (due.getValue().equals(timed.get(due.getKey()))) {
                apply(new ListEdit.Change(due.getKey(), true, due.getValue()), now);
            }
        }
        return fitsOverTheList();
    }

    /** How many entries block now. */
    private long size() {
        return builtFrom + added.size() - removed.size();
    }

    private boolean fitsOverTheList() {
        return (removed.isEmpty() || ListEdits.canRemoveFrom(list))
                && added.size() + removed.size() <= Math.max(MOST_EDITED, builtFrom / 10);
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

    private void apply(ListEdit.Change change, Instant now) {
        boolean blocked = change.wasStored() && !expired.contains(change.value());
        boolean blocks = track(change.value(), change.until(), now);
        if (blocks && !blocked && !removed.remove(change.value())) {
            added.add(change.value());
        } else if (blocked && !blocks && !added.remove(change.value())) {
            removed.add(change.value());
        }
    }

    /** Notes when an entry expires, and returns whether it blocks now. */
    private boolean track(String value, Instant until, Instant now) {
        timed.remove(value);
        expired.remove(value);
        if (!now.isBefore(until) && !until.equals(ListEdit.REMOVED)) {
            expired.add(value);
        } else if (now.isBefore(until) && until.isBefore(Instant.MAX)) {
            timed.put(value, until);
            expiries.add(Map.entry(value, until));
        }
        return now.isBefore(until);
    }

    /** Reads all entries, and applies the edits that were made meanwhile. Returns the version that results. */
    private StoredListVersion reload(Instant now, Map<String, H> handles) {
        while (true) {
            StoredListVersion before = StoredListVersion.read(store, list);
            boolean isLost =
                    before.equals(StoredListVersion.NONE) ? hadEntries.getAsBoolean() : stored.hasLostEntries(before);
            if (isLost && before.equals(StoredListVersion.read(store, list))) {
                vanishedEntries = Math.max(vanishedEntries, size());
                throw new Vanished(list);
            }
            Set<String> seen = broadcaster.containers().newSet();
            Matcher matcher = build(seen, now);
            StoredListVersion after = StoredListVersion.read(store, list);
            Optional<List<ListEdit.Change>> meanwhile = changesBetween(before, after);
            // The scan may have met a value before or after any of its edits, so only the last edit of each matters.
            meanwhile.stream()
                    .flatMap(List::stream)
                    .collect(
                            Collectors.toMap(ListEdit.Change::value, ListEdit.Change::until, (earlier, later) -> later))
                    .forEach((value, until) -> apply(new ListEdit.Change(value, seen.contains(value), until), now));
            if (meanwhile.isPresent() && fitsOverTheList()) {
                handles.put(list.referenceKey(), broadcaster.broadcast(matcher));
                return after;
            }
        }
    }

    private Matcher build(Set<String> seen, Instant now) {
        Stream.of(added, removed, timed.keySet(), expired, expiries).forEach(Collection::clear);
        builtFrom = 0;
        Entries entries = list.newEntries(broadcaster.containers().newSet());
        stored.forEach(entry -> {
            if (seen.add(entry.value()) && track(entry.value(), entry.until().orElse(Instant.MAX), now)) {
                entries.add(entry.value()).ifPresent(fault -> {
                    throw new Refusal(
                            "list " + list.name() + " in the store: " + fault + "; take it out with blacklist remove");
                });
                builtFrom++;
            }
        });
        return entries.matcher();
    }

    private List<String> warningsAbout(StoredListVersion listVersion) {
        long size = size();
        if (size < vanishedEntries) {
            return List.of("list " + list.name() + " had " + SafeText.number(vanishedEntries)
                    + " entries before they vanished from the store, and has " + SafeText.number(size)
                    + " now; add the others again");
        }
        vanishedEntries = 0;
        return delivered
                .filter(last -> listVersion.changed().isBefore(last.changed()) && listVersion.number() < last.number())
                .map(last -> List.of("list " + list.name() + " has gone back with the store to how it was at "
                        + listVersion.changed() + "; repeat the edits that were made after that"))
                .orElse(List.of());
    }

    private static final class Vanished extends Refusal {
        Vanished(Blacklist list) {
            super("entries of list " + list.name()
                    + " have vanished from the store; restore it, or add them again with blacklist add");
        }
    }
}
