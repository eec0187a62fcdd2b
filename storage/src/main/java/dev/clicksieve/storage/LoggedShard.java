package dev.clicksieve.storage;

import dev.clicksieve.application.limit.KeyStates;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.port.Store;
import java.util.Arrays;
import java.util.List;

/**
 * One shard, read through its working table and written to its change log. A log that has grown well past its live entries is compacted a step with each append: the entries of its oldest blocks that are still in force are written again, and those blocks are deleted.
 */
record LoggedShard<V>(long seed, ChangeLog log, ValueCodec<V> codec, TableCache tables, Store store)
        implements LimitSnapshot.Shard<V> {
    /** A log may take this many times the bytes of its live entries, and a few more. */
    private static final double MOST_GROWTH = 1.5;

    private static final int SLACK_BYTES = 512;
    private static final int KEYS_PER_PREFETCH = 512;

    /** A step compacts up to this many times what is appended, so that compaction keeps up even through entries that are all in force. */
    private static final int STEP = 4;

    @Override
    public void load(KeyStates<V> keys) {
        if (!log.isEmpty()) {
            var unused = tables.read(seed, log, store, table -> {
                for (int from = 0; from < keys.size(); from += KEYS_PER_PREFETCH) {
                    load(keys, from, Math.min(keys.size(), from + KEYS_PER_PREFETCH), table);
                }
                return true;
            });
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
            bytes += LogBlock.entryBytes(values[i].length);
            newKeys += keys.isStored(changed[i]) ? 0 : 1;
            newBytes += keys.isStored(changed[i]) ? 0 : LogBlock.entryBytes(values[i].length);
        }
        LogBlock.Writer writer = new LogBlock.Writer(log.tip());
        ChangeLog compacted = log.isEmpty() ? log : compact(keys, bytes, newBytes, writer);
        for (int i = 0; i < changed.length; i++) {
            writer.add(keys.high(changed[i]), keys.low(changed[i]), values[i], 0, values[i].length);
        }
        List<byte[]> blocks = writer.finish();
        LogAppend append = new LogAppend(log, compacted.with(blocks), blocks, newKeys);
        tables.remember(append);
        return append;
    }

    private void load(KeyStates<V> keys, int from, int to, KeyTable table) {
        for (int key = from; key < to; key++) {
            table.prefetch(keys.high(key));
        }
        for (int key = from; key < to; key++) {
            byte[] stored = table.get(keys.high(key), keys.low(key));
            if (stored.length > 0) {
                keys.load(key, codec.read(stored));
            }
        }
    }

    /** Returns the header without the blocks whose live entries it has given to the writer. */
    private ChangeLog compact(KeyStates<V> keys, long appendedBytes, long bytesOfNewKeys, LogBlock.Writer writer) {
        return tables.read(seed, log, store, table -> {
            long excess = log.bytes() + appendedBytes - (long) (MOST_GROWTH * (table.entryBytes() + bytesOfNewKeys));
            if (excess <= SLACK_BYTES) {
                return log;
            }
            ChangeLog rest = log;
            for (byte[] oldest : log.oldest(Math.min(2 * excess, STEP * Math.max(appendedBytes, SLACK_BYTES)), store)) {
                rest = rest.withoutOldest(oldest);
                for (LogBlock.Entries entry = new LogBlock.Entries(oldest); entry.next(); ) {
                    byte[] live =
                            keys.hasChanged(entry.high, entry.low) ? Store.ABSENT : table.get(entry.high, entry.low);
                    if (live.length > 0 && Arrays.equals(live, 0, live.length, oldest, entry.from, entry.to)) {
                        writer.add(entry.high, entry.low, oldest, entry.from, entry.to);
                    }
                }
            }
            return rest;
        });
    }
}
