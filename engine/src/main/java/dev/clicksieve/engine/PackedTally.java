package dev.clicksieve.engine;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A {@link Tally} as a few arrays for each window, which are quick to add to and quick to serialize. */
final class PackedTally implements Packed<Tally> {
    private final List<Window> windows = new ArrayList<>();
    private final long maxCells;
    private long cells;
    private Ledger ledger = Ledger.EMPTY;

    /** The cells of one count in one window, which are numbered as their keys are. */
    static final class Window implements Serializable {
        final Dictionary keys = new Dictionary();
        final Accumulator[] totals;
        private final Count count;
        private final long start;

        private Window(Count count, long start, Function<Measure, Accumulator> accumulators) {
            this.count = count;
            this.start = start;
            this.totals = count.measures().stream().map(accumulators).toArray(Accumulator[]::new);
        }

        /** The size of the commit that these cells make. */
        long cells() {
            long bytes = keys.textBytes();
            for (Accumulator accumulator : totals) {
                bytes += accumulator.extraBytes();
            }
            return (long) keys.size() * totals.length + bytes / CommitSize.BYTES_PER_CELL;
        }
    }

    PackedTally(long maxCells) {
        this.maxCells = maxCells;
    }

    Window addWindow(Count count, long start, Function<Measure, Accumulator> accumulators) {
        cells += CommitSize.CELLS_PER_WINDOW;
        windows.add(new Window(count, start, accumulators));
        return windows.get(windows.size() - 1);
    }

    void grewBy(long more) {
        cells += more;
    }

    PackedTally with(Ledger finalLedger) {
        ledger = finalLedger;
        return this;
    }

    @Override
    public boolean isComplete() {
        return cells <= maxCells;
    }

    @Override
    public Tally unpack() {
        Map<Cell, List<Total>> all = new HashMap<>();
        for (Window window : windows) {
            IntStream.range(0, window.keys.size())
                    .forEach(cell -> all.put(
                            new Cell(
                                    window.count.name(),
                                    window.start,
                                    KeyJoiner.split(
                                            window.keys, cell, window.count.by().size())),
                            Arrays.stream(window.totals)
                                    .map(accumulator -> accumulator.total(cell))
                                    .toList()));
        }
        return new Tally(ledger, Collections.unmodifiableMap(all));
    }
}
