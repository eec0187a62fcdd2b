package dev.clicksieve.engine;

import dev.clicksieve.domain.count.Count;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds each click of a block to its cell of one count. */
final class CountStep implements Runnable {
    private final Count count;
    private final Block block;
    private final KeyJoiner key;
    private final @Nullable WindowCache windows;
    private final Column[] measured;
    private final PackedTally tally;
    private final Map<Long, PackedTally.Window> byStart = new HashMap<>();

    CountStep(Count count, ZoneId zone, Block block, Function<String, Column> columns, PackedTally tally) {
        this.count = count;
        this.block = block;
        this.key = new KeyJoiner(count.by().stream().map(columns).toList());
        this.windows = count.isWindowed() ? new WindowCache(count.window(), zone) : null;
        this.measured = count.measures().stream()
                .map(measure -> measure.field().isEmpty() ? new Column() : columns.apply(measure.field()))
                .toArray(Column[]::new);
        this.tally = tally;
    }

    @Override
    public void run() {
        for (int nth = 0; nth < block.size; ) {
            long start = windowOf(nth);
            PackedTally.Window window = byStart.get(start);
            if (window == null) {
                window = tally.addWindow(count, start);
                byStart.put(start, window);
            }
            long before = window.cells();
            do {
                add(window, block.rows[nth++]);
            } while (nth < block.size && windowOf(nth) == start);
            tally.grewBy(window.cells() - before);
        }
    }

    private long windowOf(int nth) {
        return windows == null ? Count.ALL_TIME : windows.startOf(block.times[block.rows[nth]]);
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
