package dev.clicksieve.storage.state;

import dev.clicksieve.application.port.Store;

/**
 * A map from hashes of 128 bits to bytes, off the heap and with open addressing. A slot is three longs: the hash, and
 * then a word that is zero if the slot is free. The word's top byte is one more than the length of a value of up to
 * seven bytes, which stands below it. For a longer value the word is negative, and points into a second array.
 */
final class KeyMap {
    private static final int SLOT = 3;
    private static final int WORD = 2;
    private static final int FEWEST_BITS = 8;
    private static final int ENTRIES_PER_PREFETCH = 512;
    private static final int BATCHES_AHEAD = 4;
    private static final int MOST_INLINE = 7;
    private static final int LENGTH_SHIFT = Byte.SIZE * MOST_INLINE;

    /** In keys for every 256 slots. */
    private static final long HIGHEST_LOAD = 204;

    /** The shards take turns among so many loads, from the highest down. */
    private static final int DIFFERENT_LOADS = 32;

    private final PagePool pool;
    private final long highestLoad;
    private PagedLongs slots;

    /** Each long value is its length and then its bytes. */
    private PagedLongs longValues;

    /** There are two to this power slots, or none while it is zero. */
    private int bits;

    private long size;
    private long longValuesEnd;
    private long longValuesUnused;
    private long entryBytes;

    @SuppressWarnings("UnusedVariable") // The compiler would drop reads whose results went nowhere.
    private long prefetched;

    /** The shards of a window fill at one rate. Each grows at a load of its own, so that no one batch waits for them all. */
    KeyMap(PagePool pool, int shard) {
        this.pool = pool;
        this.highestLoad = HIGHEST_LOAD - shard % DIFFERENT_LOADS;
        slots = new PagedLongs(pool);
        longValues = new PagedLongs(pool);
    }

    /** The bytes that the entries with a value would take in a {@link Segment}. */
    long entryBytes() {
        return entryBytes;
    }

    /** Returns no bytes for a key that is absent. */
    byte[] get(long high, long low) {
        return bits == 0 ? Store.ABSENT : valueOf(slots.get(find(high, low) + WORD));
    }

    /** Reads the slot where a key's search starts. A loop of these lets the processor wait for many slots at once. */
    void prefetch(long high) {
        prefetched += bits == 0 ? 0 : slots.get((high >>> -bits) * SLOT + WORD);
    }

    /**
     * Grows in one step, where it would otherwise grow in several as so many new keys are put. If it has to grow, it
     * allows for a few more such batches, as a window is seldom filled by one.
     */
    void makeRoomFor(long newKeys) {
        if (bitsFor(size + newKeys) > bits) {
            rehash(bitsFor(size + BATCHES_AHEAD * newKeys));
        }
    }

    /** Puts all the entries of a {@link Segment}. */
    void putAll(byte[] segment) {
        Segment.Entries ahead = new Segment.Entries(segment);
        for (Segment.Entries entry = new Segment.Entries(segment); entry.next(); ) {
            for (int i = entry.to > ahead.to ? 0 : ENTRIES_PER_PREFETCH;
                    i < ENTRIES_PER_PREFETCH && ahead.next();
                    i++) {
                prefetch(ahead.high);
            }
            put(entry.high, entry.low, segment, entry.from, entry.to);
        }
    }

    private void put(long high, long low, byte[] source, int from, int to) {
        if (isCrowded(size, bits) || bits == 0) {
            rehash(Math.max(FEWEST_BITS, bits + 1));
        } else if (longValuesUnused > longValuesEnd / 2 + (1L << bits)) {
            dropUnusedValues();
        }
        long slot = find(high, low);
        long old = slots.get(slot + WORD);
        if (old == 0) {
            slots.set(slot, high);
            slots.set(slot + 1, low);
            size++;
        }
        int oldLength = lengthOf(old);
        entryBytes +=
                (to > from ? Segment.entryBytes(to - from) : 0) - (oldLength > 0 ? Segment.entryBytes(oldLength) : 0);
        longValuesUnused += old < 0 ? longsFor(oldLength) : 0;
        slots.set(slot + WORD, wordOf(source, from, to));
    }

    private int bitsFor(long keys) {
        int needed = FEWEST_BITS;
        while (isCrowded(keys, needed)) {
            needed++;
        }
        return needed;
    }

    private boolean isCrowded(long keys, int slotBits) {
        return 256 * keys >= highestLoad << slotBits;
    }

    /** Empties the map, and gives its memory back. */
    void clear() {
        slots.clear();
        longValues.clear();
        bits = 0;
        size = 0;
        longValuesEnd = 0;
        longValuesUnused = 0;
        entryBytes = 0;
    }

    /** Returns the index of the key's slot, or of the free slot where it belongs. */
    private long find(long high, long low) {
        long mask = (1L << bits) - 1;
        for (long slot = high >>> -bits; ; slot = (slot + 1) & mask) {
            long at = slot * SLOT;
            if (slots.get(at + WORD) == 0 || (slots.get(at) == high && slots.get(at + 1) == low)) {
                return at;
            }
        }
    }

    /** Slots are in the order of their hashes, so this writes the new ones from first to last. */
    private void rehash(int newBits) {
        PagedLongs old = slots;
        long oldEnd = bits == 0 ? 0 : (long) SLOT << bits;
        slots = new PagedLongs(pool);
        bits = newBits;
        try {
            slots.growTo((long) SLOT << bits);
            for (long at = 0; at < oldEnd; at += SLOT) {
                long word = old.get(at + WORD);
                if (word != 0) {
                    long slot = find(old.get(at), old.get(at + 1));
                    slots.set(slot, old.get(at));
                    slots.set(slot + 1, old.get(at + 1));
                    slots.set(slot + WORD, word);
                }
            }
        } finally {
            old.clear();
        }
    }

    private void dropUnusedValues() {
        PagedLongs old = longValues;
        longValues = new PagedLongs(pool);
        longValuesEnd = 0;
        longValuesUnused = 0;
        try {
            for (long at = WORD; at < (long) SLOT << bits; at += SLOT) {
                if (slots.get(at) < 0) {
                    slots.set(at, copyOf(old, ~slots.get(at)));
                }
            }
        } finally {
            old.clear();
        }
    }

    private long copyOf(PagedLongs values, long start) {
        int longs = longsFor((int) values.get(start));
        long copy = reserve(longs);
        for (int i = 0; i < longs; i++) {
            longValues.set(copy + i, values.get(start + i));
        }
        return ~copy;
    }

    private long wordOf(byte[] source, int from, int to) {
        if (to - from <= MOST_INLINE) {
            return (long) (to - from + 1) << LENGTH_SHIFT | LittleEndian.read(source, from, to);
        }
        long start = reserve(longsFor(to - from));
        longValues.set(start, to - from);
        for (int at = from; at < to; at += Long.BYTES) {
            longValues.set(
                    start + 1 + (at - from) / Long.BYTES, LittleEndian.read(source, at, Math.min(to, at + Long.BYTES)));
        }
        return ~start;
    }

    private byte[] valueOf(long word) {
        if (word == 0) {
            return Store.ABSENT;
        }
        byte[] value = new byte[lengthOf(word)];
        for (int at = 0; at < value.length; at += Long.BYTES) {
            long piece = word < 0 ? longValues.get(~word + 1 + at / Long.BYTES) : word;
            LittleEndian.write(piece, value, at, Math.min(value.length, at + Long.BYTES));
        }
        return value;
    }

    private int lengthOf(long word) {
        return (int) (word < 0 ? longValues.get(~word) : Math.max(0, (word >>> LENGTH_SHIFT) - 1));
    }

    private long reserve(int longs) {
        longValues.growTo(longValuesEnd + longs);
        longValuesEnd += longs;
        return longValuesEnd - longs;
    }

    private static int longsFor(int length) {
        return 1 + (length + Long.BYTES - 1) / Long.BYTES;
    }
}
