package dev.clicksieve.storage.references;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Copy;
import dev.clicksieve.application.reference.ListEntry;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Entries;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A blacklist that is kept in the store and edited by command. An edit takes hold at the next batch. */
public record StoredList(Blacklist list, Store store) {
    /** A list up to this size is read whole where that makes an answer more exact. */
    private static final int SMALL = 10_000;

    /** An entry that has ended is kept at least this long, for clicks that are read late or recounted. */
    private static final Duration KEPT_AFTER_END = Duration.ofDays(35);

    /** Adds entries, or renews them. Refuses all if one is not valid for the list's kind of match. */
    public void add(List<String> values, Optional<Duration> span, String reason, Instant now) {
        Map<String, Optional<ListEntry>> edits = new LinkedHashMap<>();
        for (String value : values) {
            list.faultOf(value).ifPresent(fault -> {
                throw new Refusal(fault);
            });
            edits.put(
                    list.comparedAs(value),
                    Optional.of(new ListEntry(list.comparedAs(value), now, span.map(now::plus), reason)));
        }
        edit(edits, now);
    }

    /** Returns the values that were entries, ended ones included. */
    public List<String> remove(List<String> values, Instant now) {
        Set<String> wanted = values.stream().map(list::comparedAs).collect(Collectors.toSet());
        List<ListEntry> stored = new ArrayList<>(
                find(Stream.concat(wanted.stream(), values.stream()).distinct().toList()));
        if (sizeAt(StoredListVersion.read(store, list)) <= SMALL) {
            // An entry that was added before the list came to ignore case is stored as it was typed.
            forEach(entry -> {
                if (wanted.contains(list.comparedAs(entry.value()))) {
                    stored.add(entry);
                }
            });
        }
        Map<String, Optional<ListEntry>> edits = new LinkedHashMap<>();
        stored.forEach(entry -> edits.put(entry.value(), Optional.empty()));
        if (!edits.isEmpty() || hasLostEntries(StoredListVersion.read(store, list))) {
            edit(edits, now);
        }
        Set<String> removed =
                stored.stream().map(entry -> list.comparedAs(entry.value())).collect(Collectors.toSet());
        return values.stream()
                .filter(value -> removed.contains(list.comparedAs(value)))
                .toList();
    }

    /** The entries that have not ended, sorted by value. */
    public List<ListEntry> entries(Instant now) {
        Map<String, ListEntry> entries = new TreeMap<>();
        forEach(entry -> entries.put(entry.value(), entry));
        return entries.values().stream().filter(entry -> !entry.hasEndedBy(now)).toList();
    }

    /**
     * A large list is not read for this, so its size includes entries that have ended and are not yet cleared away.
     */
    Optional<LoadStatus> loadStatus(Instant now) {
        StoredListVersion version = StoredListVersion.read(store, list);
        if (version.equals(StoredListVersion.NONE)) {
            return Optional.empty();
        }
        long stored = sizeAt(version);
        long size = stored <= SMALL ? entries(now).size() : stored;
        return Optional.of(new LoadStatus(list.referenceKey(), version.version(), size, version.changed(), ""));
    }

    /** Only a small list is copied, because an edit must not cost the size of a large one. */
    Optional<Copy> copy() {
        if (sizeAt(StoredListVersion.read(store, list)) > SMALL) {
            return Optional.empty();
        }
        return Copy.of(
                "",
                List.of("value", "end"),
                Copy.MOST_BYTES,
                rows -> forEach(
                        entry -> rows.accept(List.of(entry.value(), entry.end().toString()))));
    }

    static Matcher matcherIn(Copy copy, Blacklist list) {
        return list.matcherOf(copy.rows()
                .filter(row -> list.faultOf(row.get(0)).isEmpty())
                .collect(Collectors.toMap(row -> row.get(0), row -> Instant.parse(row.get(1)), (one, same) -> one)));
    }

    /** The entries of a copy that are not stored, sorted. Each is in quotes, with its end if it has one. */
    List<String> missingOf(Copy copy) {
        Map<String, Instant> ends = new TreeMap<>();
        copy.rows().forEach(row -> ends.put(row.get(0), Instant.parse(row.get(1))));
        find(List.copyOf(ends.keySet())).forEach(entry -> ends.remove(entry.value()));
        return ends.entrySet().stream()
                .map(entry -> "'" + entry.getKey() + "'"
                        + (entry.getValue().equals(Entries.NO_END) ? "" : " until " + entry.getValue()))
                .toList();
    }

    /** A scan may visit an entry twice. */
    void forEach(Consumer<ListEntry> visitor) {
        store.scan(HashNames.entries(list), (field, stored) -> visitor.accept(entryOf(field, stored)));
    }

    /** Whether entries were evicted, or deleted by another client. */
    boolean hasLostEntries(StoredListVersion version) {
        return sizeAt(version) < version.size();
    }

    private long sizeAt(StoredListVersion version) {
        return version.knowsSize() && !store.canLoseHashes()
                ? version.size()
                : Reads.size(store, HashNames.entries(list));
    }

    /**
     * Puts the entries that are present, and removes those that are empty. It tries again if another edit comes
     * between.
     */
    private void edit(Map<String, Optional<ListEntry>> asked, Instant now) {
        for (boolean isApplied = false; !isApplied; ) {
            StoredListVersion version = StoredListVersion.read(store, list);
            long size = sizeAt(version);
            long timedAdds = version.timedAdds()
                    + asked.values().stream()
                            .filter(entry -> entry.flatMap(ListEntry::until).isPresent())
                            .count();
            Map<String, Optional<ListEntry>> edits = new LinkedHashMap<>(asked);
            // Finding the entries to clear away means reading the whole list, so that is done only after many were
            // added.
            if (timedAdds > size / 2 + ListEdit.KEPT) {
                forEach(entry -> {
                    if (entry.hasEndedBy(now.minus(KEPT_AFTER_END))) {
                        edits.putIfAbsent(entry.value(), Optional.empty());
                    }
                });
                timedAdds = 0;
            }
            isApplied = store.apply(changes(version, size, timedAdds, edits, now));
        }
    }

    private Changes changes(
            StoredListVersion version, long size, long timedAdds, Map<String, Optional<ListEntry>> edits, Instant now) {
        Set<String> stored =
                find(List.copyOf(edits.keySet())).stream().map(ListEntry::value).collect(Collectors.toSet());
        long sizeAfter = size
                - stored.size()
                + edits.values().stream().filter(Optional::isPresent).count();
        Optional<Instant> shrunk = edits.containsValue(Optional.<ListEntry>empty())
                ? Optional.of(now)
                : version.shrunk().filter(earlier -> size >= version.size());
        StoredListVersion next =
                new StoredListVersion(Values.randomId(), now, sizeAfter, version.number() + 1, timedAdds, shrunk);
        Changes changes = version.replaceWith(next, list);
        edits.forEach((value, entry) -> entry.ifPresentOrElse(
                put -> changes.put(
                        HashNames.entries(list),
                        value,
                        Json.write(Json.object("added", put.added(), "until", put.until(), "reason", put.reason()))),
                () -> changes.remove(HashNames.entries(list), value)));
        if (edits.values().stream().allMatch(Optional::isEmpty)) {
            changes.evenIfFull();
        }
        if (edits.size() <= ListEdit.MOST_CHANGES && size >= version.size()) {
            List<ListEdit.Change> each = edits.entrySet().stream()
                    .map(edit -> new ListEdit.Change(
                            edit.getKey(),
                            stored.contains(edit.getKey()),
                            edit.getValue().map(ListEntry::end).orElse(ListEdit.REMOVED)))
                    .toList();
            new ListEdit(version.version(), next.version(), each).writeTo(changes, list, next.number());
        }
        return changes;
    }

    private List<ListEntry> find(List<String> values) {
        List<byte[]> stored = Reads.values(store, HashNames.entries(list), values);
        return IntStream.range(0, values.size())
                .filter(i -> stored.get(i).length > 0)
                .mapToObj(i -> entryOf(Values.of(values.get(i)), stored.get(i)))
                .toList();
    }

    private static ListEntry entryOf(byte[] field, byte[] stored) {
        Map<String, String> about = Json.readObject(Values.text(stored));
        return new ListEntry(
                Values.text(field),
                Instant.parse(Values.member(about, "added")),
                Optional.ofNullable(about.get("until")).map(Instant::parse),
                Values.member(about, "reason"));
    }
}
