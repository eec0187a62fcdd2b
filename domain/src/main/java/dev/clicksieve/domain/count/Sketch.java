package dev.clicksieve.domain.count;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many distinct values it was given, with a standard error of 0.6%. Up to 2,048 values it keeps a short
 * hash of each, and is all but exact; after that it is an UltraLogLog of 16 KiB. Its bytes depend only on the set of
 * values, so any cut of the log gives the same answer.
 */
public final class Sketch implements Serializable {
    /** Part of the stored format, as is the precision. */
    private static final Hasher64 HASH = Hashing.komihash5_0();

    private static final int PRECISION = 14;
    private static final int REGISTERS = 1 << PRECISION;
    private static final int MOST_TOKENS = 2048;

    private int[] tokens = new int[2];
    private int size;
    private byte @Nullable [] registers;

    /** Reads what {@link #toBytes} wrote. No bytes are an empty sketch. */
    public static Sketch fromBytes(byte[] bytes) {
        Sketch sketch = new Sketch();
        if (bytes.length == REGISTERS) {
            sketch.registers = bytes.clone();
        } else {
            sketch.size = bytes.length / Integer.BYTES;
            sketch.tokens = new int[sketch.size + 2];
            ByteBuffer.wrap(bytes).asIntBuffer().get(sketch.tokens, 0, sketch.size);
        }
        return sketch;
    }

    public byte[] toBytes() {
        if (registers != null) {
            return registers.clone();
        }
        ByteBuffer bytes = ByteBuffer.allocate(bytes());
        bytes.asIntBuffer().put(tokens, 0, size);
        return bytes.array();
    }

    /** The length of {@link #toBytes}. */
    public int bytes() {
        return registers != null ? REGISTERS : size * Integer.BYTES;
    }

    public void add(byte[] value, int from, int to) {
        add(UltraLogLog.computeToken(HASH.hashBytesToLong(value, from, to - from)));
    }

    public void add(Sketch other) {
        if (other.registers != null) {
            UltraLogLog.wrap(dense()).add(UltraLogLog.wrap(other.registers));
        }
        for (int i = 0; i < other.size; i++) {
            add(other.tokens[i]);
        }
    }

    public long estimate() {
        return registers == null ? size : Math.round(UltraLogLog.wrap(registers).getDistinctCountEstimate());
    }

    private void add(int token) {
        int place = registers == null ? -Arrays.binarySearch(tokens, 0, size, token) - 1 : 0;
        if (place < 0) {
            return;
        }
        if (registers != null || size == MOST_TOKENS) {
            UltraLogLog.wrap(dense()).addToken(token);
            return;
        }
        if (size == tokens.length) {
            tokens = Arrays.copyOf(tokens, size * 2);
        }
        System.arraycopy(tokens, place, tokens, place + 1, size++ - place);
        tokens[place] = token;
    }

    private byte[] dense() {
        if (registers == null) {
            UltraLogLog dense = UltraLogLog.create(PRECISION);
            Arrays.stream(tokens, 0, size).forEach(dense::addToken);
            registers = dense.getState();
            tokens = new int[0];
            size = 0;
        }
        return registers;
    }
}
