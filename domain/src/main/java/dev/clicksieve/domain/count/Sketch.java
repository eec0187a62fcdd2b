package dev.clicksieve.domain.count;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many distinct values it was made from, with a standard error of 0.6%. Up to 2,048 values it keeps a
 * short hash of each, and is all but exact. After that it is an UltraLogLog of 16 KiB. Its bytes depend only on the set
 * of values, so any cut of the log gives the same answer.
 */
public final class Sketch implements Total {
    public static final Sketch EMPTY = new Sketch(new byte[0]);

    /** The hash function and the precision are part of the stored format. */
    public static final Hasher64 HASH = Hashing.komihash5_0();

    private static final int PRECISION = 14;
    private static final int REGISTERS = 1 << PRECISION;
    private static final int MOST_TOKENS = 2048;

    /** Either the sorted tokens, of four bytes each, or the registers. */
    private final byte[] state;

    private Sketch(byte[] state) {
        this.state = state;
    }

    public static Sketch of(String value) {
        return new Builder().add(HASH.hashBytesToLong(value.getBytes(UTF_8))).build();
    }

    /** Reads what {@link #toBytes} wrote. */
    public static Sketch fromBytes(byte[] bytes) {
        return new Sketch(bytes.clone());
    }

    public byte[] toBytes() {
        return state.clone();
    }

    /** The length of {@link #toBytes}. */
    public int bytes() {
        return state.length;
    }

    public long estimate() {
        return state.length < REGISTERS
                ? state.length / Integer.BYTES
                : Math.round(UltraLogLog.wrap(state).getDistinctCountEstimate());
    }

    @Override
    public Number number() {
        return estimate();
    }

    @Override
    public Sketch plus(Total other) {
        return new Builder().add(this).add((Sketch) other).build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sketch sketch && Arrays.equals(state, sketch.state);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(state);
    }

    /** Makes a sketch of many values without copying it for each. */
    public static final class Builder implements Serializable {
        private int[] tokens = new int[2];
        private int size;
        private byte @Nullable [] registers;

        /** Adds a value by the {@link #HASH} of its UTF-8 bytes. */
        public Builder add(long hash) {
            addToken(UltraLogLog.computeToken(hash));
            return this;
        }

        /** The size that the sketch would have now. */
        public int bytes() {
            return registers != null ? REGISTERS : size * Integer.BYTES;
        }

        public Sketch build() {
            ByteBuffer sparse = ByteBuffer.allocate(size * Integer.BYTES);
            sparse.asIntBuffer().put(tokens, 0, size);
            return new Sketch(registers != null ? registers.clone() : sparse.array());
        }

        Builder add(Sketch sketch) {
            if (sketch.state.length == REGISTERS) {
                UltraLogLog.wrap(dense()).add(UltraLogLog.wrap(sketch.state));
            } else {
                for (IntBuffer sparse = ByteBuffer.wrap(sketch.state).asIntBuffer(); sparse.hasRemaining(); ) {
                    addToken(sparse.get());
                }
            }
            return this;
        }

        private void addToken(int token) {
            if (registers != null) {
                UltraLogLog.wrap(registers).addToken(token);
                return;
            }
            boolean isLast = size == 0 || token > tokens[size - 1];
            int place = isLast ? size : -Arrays.binarySearch(tokens, 0, size, token) - 1;
            if (size == MOST_TOKENS && place >= 0) {
                UltraLogLog.wrap(dense()).addToken(token);
            } else if (place >= 0) {
                tokens = size < tokens.length ? tokens : Arrays.copyOf(tokens, size * 2);
                System.arraycopy(tokens, place, tokens, place + 1, size++ - place);
                tokens[place] = token;
            }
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
}
