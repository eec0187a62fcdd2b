package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers distinct byte strings 0, 1, 2 and so on, in the order in which they are added. It takes ranges of arrays, so
 * that a look-up allocates nothing, and holds no object per entry. Many threads may read it once it is filled.
 */
public final class Dictionary implements Serializable {
    public static final int MISSING = -1;

    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int LONGEST_EXACT = 7;

    /** Random, so that no log can be written to make its values collide. Nothing that callers see depends on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** Per slot: zero if free, a short string itself with its length, or a longer one's hash with the sign bit set. */
    private long[] codes = new long[8];

    private int[] ids = new int[8];
    private int[] starts = new int[8];
    private byte[] text = new byte[32];
    private int size;

    public int size() {
        return size;
    }

    public boolean contains(byte[] key, int from, int to) {
        return codes[slotOf(code(key, from, to), key, from, to)] != 0;
    }

    /** The string's number, or {@link #MISSING}. */
    public int find(byte[] key, int from, int to) {
        return ids[slotOf(code(key, from, to), key, from, to)] - 1;
    }

    /** The string's number, which is {@code size() - 1} afterwards if it is new. */
    public int add(byte[] key, int from, int to) {
        long code = code(key, from, to);
        int slot = slotOf(code, key, from, to);
        return codes[slot] != 0 ? ids[slot] - 1 : insert(slot, code, key, from, to);
    }

    public int add(String key) {
        byte[] bytes = key.getBytes(UTF_8);
        return add(bytes, 0, bytes.length);
    }

    /** Adds one string of another dictionary. */
    public int add(Dictionary other, int id) {
        return add(other.text, other.start(id), other.end(id));
    }

    /** The array in which all the strings lie, each from its {@link #start} to its {@link #end}. */
    public byte[] text() {
        return text;
    }

    public int start(int id) {
        return starts[id];
    }

    public int end(int id) {
        return starts[id + 1];
    }

    public int textBytes() {
        return starts[size];
    }

    public byte[] bytes(int id) {
        return Arrays.copyOfRange(text, start(id), end(id));
    }

    public String string(int id) {
        return Bytes.string(text, start(id), end(id));
    }

    private long code(byte[] key, int from, int to) {
        int length = to - from;
        if (length <= LONGEST_EXACT) {
            return (Bytes.word(key, from) & ((1L << (8 * length)) - 1)) | ((length + 1L) << 56);
        }
        long hash = seed + length;
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ Bytes.word(key, at));
        }
        return mix(hash ^ Bytes.word(key, to - Long.BYTES)) | Long.MIN_VALUE;
    }

    private static long mix(long value) {
        return Math.multiplyHigh(value, MIX) ^ (value * MIX);
    }

    private int home(long code) {
        return (int) mix(code ^ seed) & (codes.length - 1);
    }

    /** The slot that holds the key, or the free one where it belongs. */
    private int slotOf(long code, byte[] key, int from, int to) {
        int slot = home(code);
        for (long found = codes[slot]; found != 0; found = codes[slot]) {
            if (found == code && (code > 0 || holds(ids[slot] - 1, key, from, to))) {
                break;
            }
            slot = (slot + 1) & (codes.length - 1);
        }
        return slot;
    }

    private boolean holds(int id, byte[] key, int from, int to) {
        return Arrays.equals(text, starts[id], starts[id + 1], key, from, to);
    }

    private int insert(int slot, long code, byte[] key, int from, int to) {
        int end = Math.addExact(starts[size], to - from);
        if (end + Long.BYTES > text.length) {
            text = Arrays.copyOf(text, (int) Math.min(Integer.MAX_VALUE - 8, end * 3L / 2 + Long.BYTES));
        }
        if (size + 2 > starts.length) {
            starts = Arrays.copyOf(starts, starts.length * 3 / 2);
        }
        System.arraycopy(key, from, text, starts[size], to - from);
        starts[++size] = end;
        codes[slot] = code;
        ids[slot] = size;
        if (size > codes.length / 8 * 5) {
            spread();
        }
        return size - 1;
    }

    private void spread() {
        long[] oldCodes = codes;
        int[] oldIds = ids;
        codes = new long[oldCodes.length * 2];
        ids = new int[codes.length];
        for (int old = 0; old < oldCodes.length; old++) {
            if (oldCodes[old] != 0) {
                int slot = home(oldCodes[old]);
                while (codes[slot] != 0) {
                    slot = (slot + 1) & (codes.length - 1);
                }
                codes[slot] = oldCodes[old];
                ids[slot] = oldIds[old];
            }
        }
    }
}
