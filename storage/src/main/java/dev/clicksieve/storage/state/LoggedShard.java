package dev.clicksieve.storage.state;

import dev.clicksieve.application.limit.KeyStates;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.port.Store;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * One shard, read through its key map and written to its change log. A log that has grown well past its live entries is
 * compacted a step with each append: the entries of its oldest segments that are still live are written again, and
 * those segments are deleted.
 */
record LoggedShard<V>(long seed, ChangeLog log, ValueCodec<V> codec, KeyMapCache maps, Store store)
        implements LimitSnapshot.Shard<V> {
    /** A log may take this many times the bytes of its live entries, and a few more. */
    private static final double MOST_GROWTH = 1.5;

    private static final int SLACK_BYTES = 512;
    private static final int KEYS_PER_PREFETCH = 512;

    /**
     * A step compacts up to this many times what is appended, so that compaction keeps up even if every old entry is
     * live and must be copied.
     */
    private static final int STEP = 4;

    @Override
    public void load(KeyStates<V> keys, int first) {
        if (!log.isEmpty()) {
            var unused = maps.read(seed, log, store, map -> load(keys, first, map));
        }
    }

    @Override
    public LimitSnapshot.Append changesOf(KeyStates<V> keys) {
        int[] changed = keys.changed();
        byte[][] values = new byte[changed.length][];
        long bytes = ChangeLog.FIELD_BYTES;
        long newKeys = 0;
        long newBytes = 0;
        for (int i = 0; i < changed.length; i++) {
            values[i] = codec.write(keys.value(changed[i]));
            bytes += Segment.entryBytes(values[i].length);
            newKeys += keys.isStored(changed[i]) ? 0 : 1;
            newBytes += keys.isStored(changed[i]) ? 0 : Segment.entryBytes(values[i].length);
        }
        Segment.Writer writer = new Segment.Writer(log.tip(), bytes);
        ChangeLog compacted = log.isEmpty() ? log : compact(keys, bytes, newBytes, writer);
        for (int i = 0; i < changed.length; i++) {
            writer.add(keys.high(changed[i]), keys.low(changed[i]), values[i], 0, values[i].length);
        }
        List<byte[]> segments = writer.finish();
        LogAppend append = new LogAppend(log, compacted.with(segments), segments, newKeys);
        maps.remember(append);
        return append;
    }

    private KeyStates<V> load(KeyStates<V> keys, int first, KeyMap map) {
        for (int key = first, ahead = first; key < keys.size(); key++) {
            for (int end = key < ahead ? ahead : Math.min(keys.size(), key + KEYS_PER_PREFETCH); ahead < end; ahead++) {
                map.prefetch(keys.high(ahead));
            }
            byte[] stored = map.get(keys.high(key), keys.low(key));
            if (stored.length > 0) {
                keys.load(key, codec.read(stored));
            }
        }
        return keys;
    }

    /** Returns the header without the segments whose live entries it has given to the writer. */
    private ChangeLog compact(KeyStates<V> keys, long appendedBytes, long bytesOfNewKeys, Segment.Writer writer) {
        return maps.read(seed, log, store, map -> {
            long excess = log.bytes() + appendedBytes - (long) (MOST_GROWTH * (map.entryBytes() + bytesOfNewKeys));
            if (excess <= SLACK_BYTES) {
                return log;
            }
            ChangeLog rest = log;
            long step = Math.min(2 * excess, STEP * Math.max(appendedBytes, SLACK_BYTES));
            for (Iterator<byte[]> segments = log.oldest(step, store).iterator();
                    segments.hasNext() && log.bytes() - rest.bytes() < step; ) {
                byte[] oldest = segments.next();
                rest = rest.withoutOldest(oldest);
                for (Segment.Entries entry = new Segment.Entries(oldest); entry.next(); ) {
                    byte[] live =
                            keys.hasChanged(entry.high, entry.low) ? Store.ABSENT : map.get(entry.high, entry.low);
                    if (live.length > 0 && Arrays.equals(live, 0, live.length, oldest, entry.from, entry.to)) {
                        writer.add(entry.high, entry.low, oldest, entry.from, entry.to);
                    }
                }
            }
            return rest;
        });
    }
}
