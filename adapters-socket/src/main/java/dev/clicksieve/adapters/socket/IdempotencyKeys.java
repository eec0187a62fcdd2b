package dev.clicksieve.adapters.socket;

import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The keys of the last day's requests. Each hour has an open-addressing table, which is dropped once all its keys are a day old. One thread calls at a time. */
final class IdempotencyKeys {
    static final Duration REMEMBERED_FOR = Duration.ofHours(24);

    /** A table that has just grown is three eighths full, and a key has 16 bytes. */
    static final int MOST_BYTES_PER_KEY = 43;

    private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

    private final NavigableMap<Long, Table> byHour = new TreeMap<>();

    /** A slot is two longs. No key has a low word of zero, so that marks a free slot. */
    private static final class Table {
        long[] slots = new long[32];
        int size;

        /** The index of the key's slot, or of the free one where it belongs. */
        int indexOf(long high, long low) {
            int index = (int) high & (slots.length - 2);
            while (slots[index + 1] != 0 && !(slots[index] == high && slots[index + 1] == low)) {
                index = (index + 2) % slots.length;
            }
            return index;
        }

        void add(long high, long low) {
            int index = indexOf(high, low);
            size += slots[index + 1] == 0 ? 1 : 0;
            slots[index] = high;
            slots[index + 1] = low;
            if (size > slots.length / 8 * 3) {
                grow();
            }
        }

        private void grow() {
            long[] old = slots;
            slots = new long[2 * old.length];
            size = 0;
            for (int index = 0; index < old.length; index += 2) {
                if (old[index + 1] != 0) {
                    add(old[index], old[index + 1]);
                }
            }
        }
    }

    void add(RequestKey key, long millis) {
        byHour.computeIfAbsent(millis / HOUR_MILLIS, unused -> new Table()).add(key.high(), key.low());
        forgetOld(millis);
    }

    boolean contains(RequestKey key) {
        return byHour.values().stream().anyMatch(table -> table.slots[table.indexOf(key.high(), key.low()) + 1] != 0);
    }

    long size() {
        return byHour.values().stream().mapToLong(table -> table.size).sum();
    }

    void forgetOld(long nowMillis) {
        byHour.headMap((nowMillis - REMEMBERED_FOR.toMillis()) / HOUR_MILLIS).clear();
    }
}
