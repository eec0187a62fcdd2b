package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A tally whose cells are still in the form in which the parts made them, which is cheap to send and to keep.
 *
 * @param lines has the ledger and the breakdown, and no cells
 * @param isComplete is false for a tally that was cut short because it had too many cells, and must not be committed
 */
public record Packed(Tally lines, List<Cells> cells, boolean isComplete) implements Serializable {
    /** Some cells, none of which comes twice. */
    public interface Cells extends Serializable {
        void forEach(BiConsumer<Cell, List<Total>> action);

        /** How much they add to the {@link CommitSize}, in its unit of cells, if no others have the same keys. */
        long commitSize();
    }

    private record Unpacked(Map<Cell, List<Total>> cells, long commitSize) implements Cells {
        @Override
        public void forEach(BiConsumer<Cell, List<Total>> action) {
            cells.forEach(action);
        }
    }

    public static Packed of(Tally tally, long maxCells) {
        long size = CommitSize.total(CommitSize.byCount(tally));
        return new Packed(
                new Tally(tally.ledger(), tally.breakdown(), Map.of()),
                List.of(new Unpacked(tally.cells(), size)),
                size <= maxCells);
    }

    /**
     * Adding the cells up is left to {@link #unpack} while they are few, so that it can overlap with the next batch. Once
     * they are too many to commit, no more are taken in, which bounds the driver's memory.
     */
    Packed plus(Packed other, long maxCells) {
        if (!isComplete || !other.isComplete) {
            return isComplete ? other : this;
        }
        Packed both = new Packed(
                Tally.merge(List.of(lines, other.lines)),
                Stream.concat(cells.stream(), other.cells.stream()).toList(),
                true);
        long size = both.cells.stream().mapToLong(Cells::commitSize).sum();
        return size <= Math.min(maxCells, CommitSize.MAX_CELLS) ? both : of(both.unpack(), maxCells);
    }

    public Tally unpack() {
        Tally.Builder sum = new Tally.Builder();
        sum.add(lines);
        cells.forEach(some -> some.forEach(sum::add));
        return sum.build();
    }
}
