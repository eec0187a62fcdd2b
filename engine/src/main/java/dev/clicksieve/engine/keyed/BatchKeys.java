package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.KeyStates;
import dev.clicksieve.application.limit.LimitSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The keys that a batch has in one shard of one window, with their values, in an open-addressed hash table. */
final class BatchKeys<V> implements KeyStates<V> {
    final long window;

    private final LimitSnapshot.Shard<V> committed;
    private final V absent;
    private final int expectedSlots;

    /**
     * A free slot is zero. Any other has a key's number plus one in its low half, and 32 bits of the key's hash in its
     * high half.
     */
    private long[] slots = new long[16];

    /** The two halves of each key's hash. */
    private long[] hashes = new long[16];

    private final List<V> values = new ArrayList<>();
    private final BitSet stored = new BitSet();
    private final BitSet changed = new BitSet();

    /** The click that has last changed each key. */
    private int[] writers = new int[8];

    /** @param expected the most keys that it is likely to get */
    BatchKeys(LimitSnapshot.Shard<V> committed, long window, V absent, int expected) {
        // It is a power of two, of which the expected keys fill at most half.
        this.expectedSlots = 4 * Integer.highestOneBit(expected);
        this.committed = committed;
        this.window = window;
        this.absent = absent;
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public long high(int key) {
        return hashes[2 * key];
    }

    @Override
    public long low(int key) {
        return hashes[2 * key + 1];
    }

    @Override
    public V value(int key) {
        return values.get(key);
    }

    @Override
    public void load(int key, V value) {
        values.set(key, value);
        stored.set(key);
    }

    @Override
    public boolean isStored(int key) {
        return stored.get(key);
    }

    @Override
    public int[] changed() {
        return changed.stream().toArray();
    }

    @Override
    public boolean hasChanged(long high, long low) {
        long entry = slots[slotOf(high, low)];
        return entry != 0 && changed.get((int) entry - 1);
    }

    boolean hasChanges() {
        return !changed.isEmpty();
    }

    LimitSnapshot.Append changes() {
        return committed.changesOf(this);
    }

    void loadFirstPages() {
        committed.load(this, 0);
    }

    /** The number of a further page of a key, which is loaded if it is new. */
    int pageOf(int key, long page) {
        HashedKey hash = new HashedKey(0, high(key), low(key)).ofPage(page);
        int known = size();
        int number = add(hash.high(), hash.low());
        if (number == known) {
            committed.load(this, number);
        }
        return number;
    }

    int lastWriterOf(int key) {
        return writers[key];
    }

    void set(int key, V next, int click) {
        writers[key] = click;
        values.set(key, next);
        changed.set(key);
    }

    /** Returns the number of a key, which is added if it is new. */
    int add(long high, long low) {
        int slot = slotOf(high, low);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        int key = size();
        values.add(absent);
        hashes[2 * key] = high;
        hashes[2 * key + 1] = low;
        slots[slot] = low << Integer.SIZE | size();
        if (2 * size() == slots.length) {
            grow();
        }
        return key;
    }

    private int slotOf(long high, long low) {
        int mask = slots.length - 1;
        for (int slot = (int) low & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0
                    || ((int) (entry >>> Integer.SIZE) == (int) low
                            && high((int) entry - 1) == high
                            && low((int) entry - 1) == low)) {
                return slot;
            }
        }
    }

    /** It takes larger steps up to the expected size, but not that size at once, as most rows may be of a few keys. */
    private void grow() {
        long[] old = slots;
        slots = new long[Math.max(2 * old.length, Math.min(8 * old.length, expectedSlots))];
        hashes = Arrays.copyOf(hashes, slots.length);
        writers = Arrays.copyOf(writers, slots.length / 2);
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }
}
