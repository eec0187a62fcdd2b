package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.storage.disk.NamelessFile;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The key maps of one JVM. Each is a {@link ChangeLog} that has been replayed into a {@link KeyMap}, up to some
 * segment. A map holds only what has been committed, and can be thrown away at any time.
 */
final class KeyMapCache {
    static final KeyMapCache OF_THIS_JVM = new KeyMapCache(new PagePool(NamelessFile.usualFolder()));

    private static final int MOST_MAPS = 32_768;
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);
    private static final long RECENT_BYTES = 48L << 20;

    /**
     * An idle map is left behind, and thrown away, once other maps have taken in this many times its bytes since its last
     * use. Rebuilding it would add little to that work.
     */
    private static final int LEFT_BEHIND_FACTOR = 256;

    /** However small a map is, it is kept until other maps have taken in this much. */
    private static final long LEFT_BEHIND_BYTES = 64L << 20;

    /** A search for such maps visits all maps, so it is made only after this much intake. */
    private static final long BYTES_BETWEEN_SWEEPS = LEFT_BEHIND_BYTES / 8;

    private final PagePool pool;

    /** The maps that no task is using, the longest idle first. */
    private final Map<Name, Replayed> idle = new LinkedHashMap<>();

    /**
     * What tasks here have given to the driver, by its last segment's id. It spares reading those segments back once
     * they have been committed. The oldest go first, as most that stay are of windows that nobody will read again.
     */
    private final Map<Long, LogAppend> recent = new LinkedHashMap<>();

    private long recentBytes;

    /** The bytes of all segments that have been put into maps. */
    private final AtomicLong intake = new AtomicLong();

    private long intakeAtLastSweep;

    /** The seed tells pipelines apart. */
    private record Name(long seed, ChangeLog.Name log) {}

    private final class Replayed {
        final KeyMap map;
        long next;
        long tip;
        long usedAt;
        long intakeAtLastUse;

        Replayed(int shard) {
            map = new KeyMap(pool, shard);
        }

        void apply(byte[] segment) {
            map.putAll(segment);
            intake.addAndGet(segment.length);
        }

        boolean isLeftBehind() {
            return intake.get() - intakeAtLastUse > Math.max(LEFT_BEHIND_BYTES, LEFT_BEHIND_FACTOR * map.entryBytes());
        }
    }

    KeyMapCache(PagePool pool) {
        this.pool = pool;
    }

    /**
     * Lends out the map of a log for reading. A second task that wants the same map meanwhile gets one of its own.
     *
     * @param store must fail its reads once the log's header is no longer the latest
     */
    <T> T read(long seed, ChangeLog log, Store store, Function<KeyMap, T> reader) {
        Name name = new Name(seed, log.name());
        Replayed replayed = borrow(name);
        try {
            catchUp(replayed, log, store);
            return reader.apply(replayed.map);
        } catch (PagePool.DiskFull e) {
            // The batch is tried again, and may then fit into the pages of maps that it does not need.
            replayed.map.clear();
            evictOlderHalf();
            throw e;
        } finally {
            giveBack(name, replayed);
        }
    }

    synchronized void remember(LogAppend append) {
        var unused = takeRecent(append.after().tip());
        recent.put(append.after().tip(), append);
        recentBytes += weightOf(append);
        while (recentBytes > RECENT_BYTES) {
            unused = takeRecent(recent.keySet().iterator().next());
        }
    }

    private synchronized @Nullable LogAppend takeRecent(long tip) {
        LogAppend append = recent.remove(tip);
        recentBytes -= append == null ? 0 : weightOf(append);
        return append;
    }

    private static long weightOf(LogAppend append) {
        return 512 + append.bytes();
    }

    private void catchUp(Replayed replayed, ChangeLog log, Store store) {
        long next = replayed.next;
        long tip = replayed.tip;
        if (next == log.next() && tip == log.tip()) {
            return;
        }
        // The map is marked as invalid, so that it is rebuilt if catching up fails.
        replayed.next = -1;
        LogAppend known = takeRecent(log.tip());
        if (known != null && known.before().next() == next && known.before().tip() == tip) {
            replayed.map.makeRoomFor(known.newKeys());
            known.segments().forEach(replayed::apply);
        } else if (next < log.first() || next >= log.next() || !log.replay(next, tip, store, replayed::apply)) {
            replayed.map.clear();
            if (!log.replay(log.first(), log.base(), store, replayed::apply)) {
                throw ChangeLog.damageTo(log.name());
            }
        }
        replayed.next = log.next();
        replayed.tip = log.tip();
    }

    private synchronized void evictOlderHalf() {
        evict(List.copyOf(idle.keySet()).subList(0, (idle.size() + 1) / 2));
    }

    /** A run through old logs passes many windows in a few minutes. Their pages go back to the pool, so that later windows need no new files. */
    private void evictLeftBehind() {
        evict(idle.entrySet().stream()
                .filter(entry -> entry.getValue().isLeftBehind())
                .map(Map.Entry::getKey)
                .toList());
    }

    private void evict(List<Name> names) {
        names.forEach(name -> requireNonNull(idle.remove(name)).map.clear());
    }

    private synchronized Replayed borrow(Name name) {
        return Objects.requireNonNullElseGet(
                idle.remove(name), () -> new Replayed(name.log().shard()));
    }

    private synchronized void giveBack(Name name, Replayed replayed) {
        replayed.usedAt = System.nanoTime();
        replayed.intakeAtLastUse = intake.get();
        if (replayed.intakeAtLastUse - intakeAtLastSweep > BYTES_BETWEEN_SWEEPS) {
            intakeAtLastSweep = replayed.intakeAtLastUse;
            evictLeftBehind();
        }
        Optional.ofNullable(idle.remove(name)).ifPresent(other -> other.map.clear());
        idle.put(name, replayed);
        for (Iterator<Replayed> oldestFirst = idle.values().iterator(); ; oldestFirst.remove()) {
            Replayed oldest = oldestFirst.next();
            if (idle.size() <= MOST_MAPS && replayed.usedAt - oldest.usedAt < LONGEST_IDLE.toNanos()) {
                return;
            }
            oldest.map.clear();
        }
    }
}
