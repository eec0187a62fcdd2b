package dev.clicksieve.storage.history;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.clicksieve.application.commit.Extent;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * The {@link LogRange}s of all commits. Those with times are merged by log and hour. The others are merged by log and
 * by the number of {@link StoredLifts} before them, which shows how far each log had been read at each lift. A field is
 * that hour or number, a space, and the log.
 */
public final class StoredRanges {
    private static final int RANGES_PER_READ = 2000;

    private StoredRanges() {}

    /** The name of a range in its hash. */
    public record Key(String hash, long number, String log) {
        byte[] field() {
            return Values.of(number + " " + log);
        }
    }

    /** @param lifts how many lifts of bans came before these lines */
    static void add(List<LogRange> ranges, long lifts, PendingCommit commit) {
        add(
                ranges.stream().collect(Collectors.toMap(range -> keyOf(range, lifts), range -> range, LogRange::plus)),
                commit);
    }

    /** Merges each range with the one that is stored under its key. */
    public static void add(Map<Key, LogRange> ranges, PendingCommit commit) {
        for (List<Key> page : Lists.partition(List.copyOf(ranges.keySet()), RANGES_PER_READ)) {
            Reads.values(commit.store(), page, Key::hash, Key::field).forEach((key, before) -> {
                LogRange range = requireNonNull(ranges.get(key));
                LogRange after = before.length == 0 ? range : range.plus(read(key, before));
                commit.replace(key.hash(), key.field(), before, valueOf(after));
            });
        }
    }

    /** Removes the record of lines whose times were not known. */
    public static void removeUnrecorded(PendingCommit commit) {
        Key key = keyOfOld(LogRange.UNRECORDED);
        if (Reads.value(commit.store(), key.hash(), key.field()).length > 0) {
            commit.removeExisting(key.hash(), key.field());
        }
    }

    public static void forEach(Store store, BiConsumer<Key, LogRange> visitor) {
        scan(HashNames.FIRST_OFFSETS, store, visitor);
        scan(HashNames.CLICK_TIMES, store, visitor);
    }

    /** Where each log that has been read since a lift stood at that lift. Lifts are numbered from 1. */
    public static Map<String, Long> offsetsAtLift(long lift, Store store) {
        Map<String, Long> offsets = new HashMap<>();
        scan(HashNames.FIRST_OFFSETS, store, (key, range) -> {
            if (key.number() >= lift) {
                offsets.merge(key.log(), range.firstOffset(), Math::min);
            }
        });
        return offsets;
    }

    /** The key of the one range that stands for all the old ranges of a log. */
    static Key keyOfOld(String log) {
        return keyOf(new LogRange(log, 0, TimeSpan.ALL, false), 0);
    }

    private static Key keyOf(LogRange range, long lifts) {
        long hour = Math.floorDiv(range.times().from(), ClickTimes.HOUR_SECONDS);
        return range.times().isEmpty()
                ? new Key(HashNames.FIRST_OFFSETS, lifts, range.log())
                : new Key(HashNames.CLICK_TIMES, hour, range.log());
    }

    private static void scan(String hash, Store store, BiConsumer<Key, LogRange> visitor) {
        store.scan(hash, (field, value) -> {
            String[] words = Values.text(field).split(" ", 2);
            Key key = new Key(hash, Long.parseLong(words[0]), words[1]);
            visitor.accept(key, read(key, value));
        });
    }

    /**
     * A value is a JSON array of the first offset, the start and end of the times, 1 if those are of clicks, and the parts
     * of the {@link Extent} if any were recorded.
     */
    private static byte[] valueOf(LogRange range) {
        return Values.of(Json.write(List.of(
                range.firstOffset(),
                range.times().from(),
                range.times().to(),
                range.hasClicks() ? 1 : 0,
                range.extent().end(),
                range.extent().rules(),
                range.extent().otherRulesUntil())));
    }

    private static LogRange read(Key key, byte[] value) {
        List<Long> numbers = Values.list(value, Long.class);
        Extent extent = numbers.size() > 4
                ? new Extent(numbers.get(4), numbers.get(5), numbers.get(6))
                : Extent.unknownFrom(numbers.get(0));
        return new LogRange(
                key.log(), numbers.get(0), new TimeSpan(numbers.get(1), numbers.get(2)), numbers.get(3) == 1, extent);
    }
}
