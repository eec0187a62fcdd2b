package dev.clicksieve.storage.state;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.BlockMark;
import dev.clicksieve.domain.limit.BlockRecord;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The record of which clicks each budget has blocked, with a hash for each window. A field is a key's hash, a time, a
 * line's hash and whether the click was free, in base 36. Its value is 1 for blocked and 0 for passed.
 */
public final class StoredBlocks {
    /** The field of {@link HashNames#EXTENTS} with the click times for which the record is not whole. */
    public static final String UNRECORDED = "unrecorded-blocks";

    /** A record outlasts its window, as a bill is disputed late. These bound what is kept of forgotten windows. */
    private static final int MOST_FORGOTTEN_WINDOWS = 1000;

    private static final long MOST_FORGOTTEN_MARKS = 1_000_000;
    private static final int RADIX = 36;

    private StoredBlocks() {}

    public static NavigableSet<Long> windowsOf(Limit limit, Store store) {
        return Reads.windows(store, HashNames.windowsWithBlocks(limit));
    }

    public static TimeSpans unrecordedTimes(Store store) {
        return Values.spans(Reads.value(store, HashNames.EXTENTS, Values.of(UNRECORDED)));
    }

    public static void setUnrecordedTimes(TimeSpans times, PendingCommit commit) {
        commit.changes().put(HashNames.EXTENTS, Values.of(UNRECORDED), Values.of(times));
    }

    public static Map<KeyedMark.Key, BlockRecord> read(Limit limit, long window, Store store) {
        Map<KeyedMark.Key, BlockRecord> byKey = new HashMap<>();
        store.scan(HashNames.blocks(limit, window), (field, value) -> {
            long[] numbers = numbersIn(field);
            byKey.computeIfAbsent(new KeyedMark.Key(numbers[0], numbers[1]), unused -> new BlockRecord())
                    .add(new BlockMark(numbers[4] == 1, numbers[2], numbers[3], Values.number(value) == 1));
        });
        return byKey;
    }

    /** The keys of a limit that is for ever whose blocks a recount of everything keeps. */
    public static Set<KeyedMark.Key> keysWithoutRefill(Limit limit, Store store) {
        Set<KeyedMark.Key> keys = new HashSet<>();
        store.scan(HashNames.keysWithoutRefill(limit), (field, value) -> {
            long[] numbers = numbersIn(field);
            keys.add(new KeyedMark.Key(numbers[0], numbers[1]));
        });
        return keys;
    }

    static void keepThoseOf(Limit limit, HashedKey key, PendingCommit commit) {
        commit.changes().put(HashNames.keysWithoutRefill(limit), fieldOf(key.high(), key.low()), 1);
    }

    static void write(Limit limit, List<KeyedMark> marks, PendingCommit commit) {
        marks.stream()
                .filter(mark -> mark.limit().equals(limit.name()))
                .collect(Collectors.groupingBy(KeyedMark::window))
                .forEach((window, ofWindow) -> {
                    commit.changes().put(HashNames.windowsWithBlocks(limit), Values.of(window), Values.of(1));
                    ofWindow.forEach(own -> commit.changes()
                            .put(
                                    HashNames.blocks(limit, window),
                                    fieldOf(own),
                                    own.mark().isBlocked() ? 1 : 0));
                });
    }

    /** Drops the oldest records of forgotten windows, if those are too many. */
    static void trim(Limit limit, Windowing windowing, Set<Long> remembered, PendingCommit commit) {
        List<Long> newestFirst = windowsOf(limit, commit.store()).descendingSet().stream()
                .filter(window -> !remembered.contains(window))
                .toList();
        Iterator<Long> sizes = Inventory.sizesOf(
                        newestFirst.stream()
                                .map(window -> HashNames.blocks(limit, window))
                                .toList(),
                        commit.store())
                .iterator();
        int kept = 0;
        for (long marks = 0; sizes.hasNext() && kept < MOST_FORGOTTEN_WINDOWS; kept++) {
            marks += sizes.next();
            if (marks > MOST_FORGOTTEN_MARKS) {
                break;
            }
        }
        drop(limit, windowing, newestFirst.subList(kept, newestFirst.size()), commit);
    }

    private static void drop(Limit limit, Windowing windowing, List<Long> windows, PendingCommit commit) {
        if (windows.isEmpty()) {
            return;
        }
        for (long window : windows) {
            commit.changes()
                    .drop(HashNames.blocks(limit, window))
                    .remove(HashNames.windowsWithBlocks(limit), Values.of(window))
                    .remove(HashNames.windowsWithoutRefill(limit), Values.of(window));
        }
        TimeSpans lost = TimeSpans.of(windows.stream()
                .map(window -> windowing.clickTimesOf(windowing.windows().startingAt(window)))
                .toList());
        setUnrecordedTimes(unrecordedTimes(commit.store()).plus(lost), commit);
    }

    private static String fieldOf(KeyedMark own) {
        BlockMark mark = own.mark();
        return fieldOf(own.key().high(), own.key().low(), mark.millis(), mark.line(), mark.isFree() ? 1 : 0);
    }

    private static String fieldOf(long... numbers) {
        return LongStream.of(numbers)
                .mapToObj(number -> Long.toString(number, RADIX))
                .collect(Collectors.joining(" "));
    }

    private static long[] numbersIn(byte[] field) {
        return Stream.of(Values.text(field).split(" ", -1))
                .mapToLong(word -> Long.parseLong(word, RADIX))
                .toArray();
    }
}
