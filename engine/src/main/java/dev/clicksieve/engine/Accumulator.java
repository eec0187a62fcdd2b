package dev.clicksieve.engine;

import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The totals of one {@link Measure} for the cells of one window. Each new cell has the next number. */
interface Accumulator extends Serializable {
    /** Adds one click. Returns false if the measure cannot add the click's value. */
    boolean add(int cell, Column values, int row);

    Total total(int cell);

    /** How many bytes the totals take beyond one plain value for each cell. */
    default long extraBytes() {
        return 0;
    }

    static Accumulator of(Measure measure, DecimalMark decimalMark) {
        return measure instanceof Measure.Clicks
                ? new OfClicks()
                : measure instanceof Measure.Distinct ? new OfSketches() : new Plain(measure, decimalMark);
    }

    final class OfClicks implements Accumulator {
        private long[] clicks = new long[4];

        @Override
        public boolean add(int cell, Column values, int row) {
            if (cell == clicks.length) {
                clicks = Arrays.copyOf(clicks, cell * 2);
            }
            clicks[cell]++;
            return true;
        }

        @Override
        public Total total(int cell) {
            return new Total.Clicks(clicks[cell]);
        }
    }

    final class OfSketches implements Accumulator {
        private final List<Sketch.Builder> sketches = new ArrayList<>();
        private long bytes;

        @Override
        public boolean add(int cell, Column values, int row) {
            if (cell == sketches.size()) {
                sketches.add(new Sketch.Builder());
            }
            int length = values.ends[row] - values.starts[row];
            if (length > 1 || !FieldValues.isMissing(values.string(row))) {
                Sketch.Builder sketch = sketches.get(cell);
                bytes -= sketch.bytes();
                bytes += sketch.add(Sketch.HASH.hashBytesToLong(values.text, values.starts[row], length))
                        .bytes();
            }
            return true;
        }

        @Override
        public Total total(int cell) {
            return sketches.get(cell).build();
        }

        @Override
        public long extraBytes() {
            return bytes;
        }
    }

    /** Calls the measure's own function. Prices repeat, so its answers for the first few values are kept. */
    final class Plain implements Accumulator {
        private static final int MOST_REMEMBERED = 256;

        private final Measure measure;
        private final DecimalMark decimalMark;
        private final List<Total> totals = new ArrayList<>();
        private final transient Map<String, Optional<Total>> byValue = new HashMap<>();

        Plain(Measure measure, DecimalMark decimalMark) {
            this.measure = measure;
            this.decimalMark = decimalMark;
        }

        @Override
        public boolean add(int cell, Column values, int row) {
            if (cell == totals.size()) {
                totals.add(measure.identity());
            }
            String value = values.string(row);
            Optional<Total> total = byValue.size() < MOST_REMEMBERED || byValue.containsKey(value)
                    ? byValue.computeIfAbsent(value, unused -> measure.totalOf(value, decimalMark))
                    : measure.totalOf(value, decimalMark);
            total.ifPresent(more -> totals.set(cell, totals.get(cell).plus(more)));
            return total.isPresent();
        }

        @Override
        public Total total(int cell) {
            return totals.get(cell);
        }
    }
}
