package dev.clicksieve.adapters.file.cut;

import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import java.io.IOException;
import java.util.List;

/** Adds the slices of logs to those of one plan, of which only so many may carry their bytes. */
public final class LogCutter {
    private final AdjacentLogs adjacent;
    private final CompressedReaders compressed;
    private final List<Slice> slices;
    private long carried;

    public LogCutter(AdjacentLogs adjacent, CompressedReaders compressed, List<Slice> slices) {
        this.adjacent = adjacent;
        this.compressed = compressed;
        this.slices = slices;
        this.carried = carriedFrom(0);
    }

    public boolean hasRoomFor(Log log) {
        return !log.mayBeCarried() || carried <= CarriedSlice.MOST_BATCH_BYTES - SliceCarrier.SLICE_BYTES;
    }

    /**
     * Moves the log's mark past each slice. It goes in steps that would fit even if all their lines had to be carried.
     * Slices that were added stay good if a later one fails.
     */
    public void cut(Log log, Source.Budget budget) throws IOException {
        for (long left = budget.bytes(); left > 0 && hasRoomFor(log); ) {
            long step = log.mayBeCarried() ? Math.min(left, CarriedSlice.MOST_BATCH_BYTES - carried) : left;
            long from = log.mark.offset();
            cutOnce(log, budget.withBytes(step));
            long taken = log.mark.offset() - from;
            left = log.hasMore && taken >= step ? left - taken : 0;
        }
    }

    private void cutOnce(Log log, Source.Budget budget) throws IOException {
        int first = slices.size();
        try {
            if (log.isCompressed()) {
                compressed.cut(adjacent, log, budget, slices);
            } else {
                slices.addAll(PlainReader.cut(adjacent, log, budget.bytes(), budget.sliceBytes()));
            }
        } finally {
            carried += carriedFrom(first);
        }
    }

    private long carriedFrom(int first) {
        return slices.subList(first, slices.size()).stream()
                .filter(Slice::isCarried)
                .mapToLong(Slice::bytes)
                .sum();
    }
}
