package dev.clicksieve.domain.count;

import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.text.Dictionary;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one count has gathered for one window: a cell for each key, numbered from 0. */
public final class Cells implements Serializable {
    /** So many bytes of keys and sketches weigh as much in a commit as one more cell. */
    public static final int BYTES_PER_CELL = 256;

    /** What a window weighs by itself, as it is a hash of its own in the store. */
    private static final int WINDOW_WEIGHT = 8;

    final Dictionary keys = new Dictionary();
    private long[] clicks = new long[4];
    private final List<BigDecimal> sums = new ArrayList<>(0);
    private final List<Sketch> sketches = new ArrayList<>(0);
    private long sketchBytes;

    public int size() {
        return keys.size();
    }

    /** As {@link Key} joins it. */
    public byte[] key(int cell) {
        return keys.bytes(cell);
    }

    public long clicks(int cell) {
        return clicks[cell];
    }

    public long allClicks() {
        return Arrays.stream(clicks).sum();
    }

    /** Only for a count that has a sum. */
    public BigDecimal sum(int cell) {
        return sums.get(cell);
    }

    /** Only for a count that has distinct values. */
    public Sketch sketch(int cell) {
        return sketches.get(cell);
    }

    /** The size of the commit that these cells make, in plain cells. */
    public long weight() {
        return WINDOW_WEIGHT
                + size()
                + sums.size()
                + sketches.size()
                + (keys.textBytes() + sketchBytes) / BYTES_PER_CELL;
    }

    /** Takes over what the other holds, which must not be used again. */
    public Cells absorb(Cells other) {
        for (int theirs = 0; theirs < other.size(); theirs++) {
            int cell = keys.add(other.keys, theirs);
            addClicks(cell, other.clicks[theirs]);
            if (!other.sums.isEmpty()) {
                addSum(cell, other.sums.get(theirs));
            }
            if (!other.sketches.isEmpty()) {
                Sketch sketch = sketchFor(cell);
                sketchBytes -= sketch.bytes();
                sketch.add(other.sketches.get(theirs));
                sketchBytes += sketch.bytes();
            }
        }
        return this;
    }

    void addClicks(int cell, long more) {
        if (cell == clicks.length) {
            clicks = Arrays.copyOf(clicks, cell * 2);
        }
        clicks[cell] += more;
    }

    void addSum(int cell, BigDecimal amount) {
        if (cell == sums.size()) {
            sums.add(BigDecimal.ZERO);
        }
        sums.set(cell, sums.get(cell).add(amount));
    }

    /** A missing value is nobody, and adds nothing. */
    void addDistinct(int cell, Column values, int row) {
        Sketch sketch = sketchFor(cell);
        if (!values.isMissing(row)) {
            sketchBytes -= sketch.bytes();
            sketch.add(values.text(), values.start(row), values.end(row));
            sketchBytes += sketch.bytes();
        }
    }

    private Sketch sketchFor(int cell) {
        if (cell == sketches.size()) {
            sketches.add(new Sketch());
        }
        return sketches.get(cell);
    }
}
