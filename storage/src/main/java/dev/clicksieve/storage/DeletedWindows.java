package dev.clicksieve.storage;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which windows of one count or limit once existed and were deleted. The store has a field for each hour in which such
 * a window starts, with a bit for each second of that hour.
 */
final class DeletedWindows {
    private static final long HOUR = 3600;

    private final String hash;
    private final Store store;
    private final Map<Long, BitSet> hours = new HashMap<>();

    /** The object caches what it reads, so make a new one for each commit. */
    DeletedWindows(String hash, Store store) {
        this.hash = hash;
        this.store = store;
    }

    Set<Long> among(Collection<Long> starts) {
        load(starts);
        return starts.stream()
                .filter(start -> hourOf(start).get((int) Math.floorMod(start, HOUR)))
                .collect(Collectors.toSet());
    }

    void add(Collection<Long> starts, Changes changes) {
        set(starts, true, changes);
    }

    /** Notes that these windows exist again, if they had been deleted. */
    void remove(Collection<Long> starts, Changes changes) {
        set(among(starts), false, changes);
    }

    private void set(Collection<Long> starts, boolean areDeleted, Changes changes) {
        load(starts);
        starts.forEach(start -> hourOf(start).set((int) Math.floorMod(start, HOUR), areDeleted));
        starts.stream()
                .map(start -> start - Math.floorMod(start, HOUR))
                .distinct()
                .forEach(hour -> {
                    if (hourOf(hour).isEmpty()) {
                        changes.remove(hash, Values.of(hour));
                    } else {
                        changes.put(hash, Values.of(hour), hourOf(hour).toByteArray());
                    }
                });
    }

    private BitSet hourOf(long start) {
        return requireNonNull(hours.get(start - Math.floorMod(start, HOUR)));
    }

    private void load(Collection<Long> starts) {
        List<Long> missing = starts.stream()
                .map(start -> start - Math.floorMod(start, HOUR))
                .distinct()
                .filter(hour -> !hours.containsKey(hour))
                .toList();
        Iterator<byte[]> stored = store.get(List.of(
                        new Store.Fields(hash, missing.stream().map(Values::of).toList())))
                .get(0)
                .iterator();
        missing.forEach(hour -> hours.put(hour, BitSet.valueOf(stored.next())));
    }
}
