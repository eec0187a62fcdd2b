package dev.clicksieve.engine;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Adds each click of a block to its cell of one count. */
final class CountStep implements Runnable {
    private final Count count;
    private final IntPredicate isCounted;
    private final Block block;
    private final KeyJoiner key;
    private final @Nullable WindowCache windows;
    private final Column[] measured;
    private final Function<Measure, Accumulator> accumulators;
    private final PackedTally tally;
    private final Map<Long, PackedTally.Window> byStart = new HashMap<>();

    CountStep(
            Count count,
            IntPredicate isCounted,
            Pipeline pipeline,
            Block block,
            FieldColumns columns,
            PackedTally tally) {
        this.count = count;
        this.isCounted = isCounted;
        this.block = block;
        this.key = new KeyJoiner(count.by().stream().map(columns::forKey).toList());
        this.windows = count.isWindowed() ? new WindowCache(count.window(), pipeline.zone()) : null;
        this.measured = count.measures().stream()
                .map(measure -> measure.field().isEmpty() ? new Column() : columns.forMeasure(measure.field()))
                .toArray(Column[]::new);
        this.accumulators = measure -> Accumulator.of(measure, pipeline.decimalMarkOf(measure.field()));
        this.tally = tally;
    }

    @Override
    public void run() {
        int[] rows = count.only().isEmpty()
                ? block.rows
                : Arrays.stream(block.rows, 0, block.size).filter(isCounted).toArray();
        int size = count.only().isEmpty() ? block.size : rows.length;
        for (int nth = 0; nth < size; ) {
            long start = windowOf(rows[nth]);
            PackedTally.Window window = byStart.get(start);
            if (window == null) {
                window = tally.addWindow(count, start, accumulators);
                byStart.put(start, window);
            }
            long before = window.cells();
            do {
                add(window, rows[nth++]);
            } while (nth < size && windowOf(rows[nth]) == start);
            tally.grewBy(window.cells() - before);
        }
    }

    private long windowOf(int row) {
        return windows == null ? Count.ALL_TIME : windows.startOf(block.times[row]);
    }

    private void add(PackedTally.Window window, int row) {
        int cell = key.addTo(window.keys, row);
        boolean isAdded = true;
        for (int i = 0; i < measured.length; i++) {
            isAdded &= window.totals[i].add(cell, measured[i], row);
        }
        if (!isAdded) {
            block.ledger().unsummed(count.name());
        }
    }
}
