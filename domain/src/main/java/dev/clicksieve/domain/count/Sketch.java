package dev.clicksieve.domain.count;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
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

    /** The low bits of a token are a number of leading zeros, and so are never all set. */
    public static final int NO_TOKEN = -1;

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

    /** The short hash that a sketch keeps of a value. It is never {@link #NO_TOKEN}. */
    public static int tokenOf(byte[] utf8, int from, int to) {
        return UltraLogLog.computeToken(HASH.hashBytesToLong(utf8, from, to - from));
    }

    /** Reads what {@link #toBytes} gave. The sketch keeps the array, so nobody may change it. */
    public static Sketch fromBytes(byte[] bytes) {
        return new Sketch(bytes);
    }

    /** It is the sketch's own array, so nobody may change it. */
    public byte[] toBytes() {
        return state;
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
        Sketch more = (Sketch) other;
        return more.state.length == 0
                ? this
                : state.length == 0 ? more : new Builder().add(this).add(more).build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sketch sketch && Arrays.equals(state, sketch.state);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(state);
    }

    private static Sketch ofTokens(int[] sorted, int size) {
        ByteBuffer sparse = ByteBuffer.allocate(size * Integer.BYTES);
        sparse.asIntBuffer().put(sorted, 0, size);
        return new Sketch(sparse.array());
    }

    private static int[] tokensOf(byte[] sparse) {
        int[] tokens = new int[sparse.length / Integer.BYTES];
        ByteBuffer.wrap(sparse).asIntBuffer().get(tokens);
        return tokens;
    }

    /** Makes a sketch of many values without copying it for each. */
    public static final class Builder {
        /** Tokens wait unsorted until there are this many, or few enough to be cheap to sort, as they may be repeats. */
        private static final int MOST_WAITING = 2 * MOST_TOKENS;

        private static final int FEW = 128;

        private int[] tokens = new int[4];
        private int size;

        /** So many of the first tokens are in order and distinct. */
        private int sorted;

        private @Nullable UltraLogLog dense;

        /** Adds a value by the {@link #HASH} of its UTF-8 bytes. */
        public Builder add(long hash) {
            addToken(UltraLogLog.computeToken(hash));
            return this;
        }

        /** Adds a value by its {@link #tokenOf token}, and returns how much {@link #bytes} has grown. */
        public int addToken(int token) {
            int growth = dense == null && size == tokens.length ? makeRoom() : 0;
            if (dense != null) {
                dense.addToken(token);
            } else {
                tokens[size++] = token;
            }
            return growth;
        }

        /** The sketch has at least this many bytes, and just as many after {@link #build}. */
        public int bytes() {
            return dense != null ? REGISTERS : sorted * Integer.BYTES;
        }

        public Sketch build() {
            sort();
            return dense != null ? new Sketch(dense.getState().clone()) : ofTokens(tokens, size);
        }

        Builder add(Sketch sketch) {
            if (sketch.state.length == REGISTERS && dense == null) {
                becomeDense(UltraLogLog.wrap(sketch.state.clone()));
            } else if (sketch.state.length == REGISTERS) {
                requireNonNull(dense).add(UltraLogLog.wrap(sketch.state));
            } else {
                sort();
                merge(tokensOf(sketch.state));
            }
            return this;
        }

        private int makeRoom() {
            int before = bytes();
            if (size == FEW || size >= MOST_WAITING) {
                sort();
            }
            if (dense == null && 2 * size >= tokens.length) {
                tokens = Arrays.copyOf(tokens, 2 * tokens.length);
            }
            return bytes() - before;
        }

        private void sort() {
            if (sorted < size) {
                int[] waiting = Tokens.sorted(tokens, sorted, size);
                size = sorted;
                merge(waiting);
            }
        }

        private void merge(int[] more) {
            if (dense != null) {
                IntStream.of(more).forEach(dense::addToken);
                return;
            }
            int[] all = new int[Math.max(tokens.length, size + more.length)];
            size = Tokens.merge(tokens, size, more, all);
            sorted = size;
            tokens = all;
            if (size > MOST_TOKENS) {
                becomeDense(UltraLogLog.create(PRECISION));
            }
        }

        private void becomeDense(UltraLogLog start) {
            Arrays.stream(tokens, 0, size).forEach(start::addToken);
            dense = start;
            tokens = new int[0];
            size = 0;
            sorted = 0;
        }
    }
}
