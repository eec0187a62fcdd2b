package dev.clicksieve.storage.hashes;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which windows of one count or limit once existed and were deleted. The store has a field for each hour in which such
 * a window starts, with a bit for each second of that hour. Old hours are merged into one field of {@link TimeSpans},
 * in which every window that does not exist is taken to be deleted. So a window that never had a click may be taken for
 * a deleted one, but a deleted one is never taken for new.
 */
public final class DeletedWindows {

    private static final long HOUR = 3600;
    private static final String SPANS = "spans";

    private final String hash;
    private final Store store;
    private final Map<Long, BitSet> hours = new HashMap<>();
    private @Nullable TimeSpans spans;

    /** The object caches what it reads, so make a new one for each commit. */
    public DeletedWindows(String hash, Store store) {
        this.hash = hash;
        this.store = store;
    }

    public Set<Long> among(Collection<Long> starts) {
        load(starts);
        Set<Long> deleted = new HashSet<>(starts);
        deleted.removeIf(start -> !requireNonNull(spans).overlaps(TimeSpan.ofSecond(start)));
        Reads.existing(store, HashNames.windowsBeside(hash), List.copyOf(deleted))
                .forEach(deleted::remove);
        starts.stream().filter(start -> bitsOf(start).get(secondOf(start))).forEach(deleted::add);
        return deleted;
    }

    public boolean has(long start) {
        return !among(List.of(start)).isEmpty();
    }

    /** Spans that hold the start of each deleted window of a range. */
    public TimeSpans startsIn(TimeSpan range) {
        List<TimeSpan> all = new ArrayList<>();
        store.scan(hash, (field, value) -> {
            if (Values.text(field).equals(SPANS)) {
                all.addAll(Values.spans(value).spans());
            } else {
                BitSet.valueOf(value).stream()
                        .forEach(second -> all.add(TimeSpan.ofSecond(Values.number(field) + second)));
            }
        });
        return TimeSpans.of(all.stream().map(range::intersection).toList());
    }

    public void add(Collection<Long> starts, Changes changes) {
        set(starts, true, changes);
    }

    /** Takes every window that starts at one of these times for deleted, unless it exists. */
    public void addAllIn(TimeSpans times, Changes changes) {
        load(List.of());
        if (!times.spans().isEmpty()) {
            spans = requireNonNull(spans).plus(times);
            changes.put(hash, Values.of(SPANS), Values.of(spans));
        }
    }

    /** Notes that these windows exist again, if they had been deleted. */
    public void remove(Collection<Long> starts, Changes changes) {
        set(among(starts), false, changes);
    }

    /** The commits that merge the hours before an epoch second into the spans. */
    public List<Consumer<PendingCommit>> mergesBefore(long second) {
        Set<Long> old = new TreeSet<>();
        store.scan(hash, (field, bits) -> {
            if (!Values.text(field).equals(SPANS) && Values.number(field) + HOUR <= second) {
                old.add(Values.number(field));
            }
        });
        return PendingCommit.inPages(
                old, (page, commit) -> new DeletedWindows(hash, commit.store()).merge(page, commit.changes()));
    }

    private void merge(List<Long> oldHours, Changes changes) {
        load(oldHours);
        TimeSpans times = TimeSpans.NONE;
        for (long hour : oldHours) {
            Stream<TimeSpan> seconds = bitsOf(hour).stream().mapToObj(second -> TimeSpan.ofSecond(hour + second));
            times = times.plus(TimeSpans.of(seconds.toList()));
            changes.remove(hash, Values.of(hour));
        }
        addAllIn(times, changes);
    }

    private void set(Collection<Long> starts, boolean areDeleted, Changes changes) {
        load(starts);
        starts.forEach(start -> bitsOf(start).set(secondOf(start), areDeleted));
        for (long hour : hoursOf(starts)) {
            if (bitsOf(hour).isEmpty()) {
                changes.remove(hash, Values.of(hour));
            } else {
                changes.put(hash, Values.of(hour), bitsOf(hour).toByteArray());
            }
        }
    }

    private BitSet bitsOf(long start) {
        return requireNonNull(hours.get(start - secondOf(start)));
    }

    private static int secondOf(long start) {
        return (int) Math.floorMod(start, HOUR);
    }

    private static Set<Long> hoursOf(Collection<Long> starts) {
        return starts.stream().map(start -> start - secondOf(start)).collect(Collectors.toCollection(HashSet::new));
    }

    private void load(Collection<Long> starts) {
        Set<Long> missing = hoursOf(starts);
        missing.removeAll(hours.keySet());
        List<Object> fields = new ArrayList<>(missing);
        if (spans == null) {
            fields.add(SPANS);
        }
        Iterator<byte[]> stored = Reads.values(store, hash, fields).iterator();
        missing.forEach(hour -> hours.put(hour, BitSet.valueOf(stored.next())));
        spans = spans == null ? Values.spans(stored.next()) : spans;
    }
}
