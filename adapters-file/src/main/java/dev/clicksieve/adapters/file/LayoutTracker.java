package dev.clicksieve.adapters.file;

import dev.clicksieve.application.evaluation.PlainLineSplitter;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.LogLine;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Follows a layout that {@link Layout#changesWithinAFile}, so that each slice of the file has one layout wherever the batches end. After a restart it reads the file again up to the position.
 */
final class LayoutTracker {
    /** The layouts at the start and at the end of the last cut. The next cut begins at the start if the batch is dropped, and otherwise at the end. */
    private final NavigableMap<Long, Layout> known = new TreeMap<>();

    /** Returns the layout of the line at this offset. */
    Layout layoutAt(long offset, FileHead fileHead, Content content) throws IOException {
        Layout layout = fileHead.layout();
        if (!layout.changesWithinAFile()) {
            return layout;
        }
        known.tailMap(offset, false).clear();
        long at = known.isEmpty() ? fileHead.firstRecord() : known.lastKey();
        layout = known.getOrDefault(at, layout);
        for (InputStream in = new BufferedInputStream(content.stream(at)); at < offset; ) {
            CarriedLines lines =
                    new CarriedLines(in, (int) Math.min(offset - at, CarriedLines.SLICE_BYTES), offset - at);
            if (lines.read() == 0) {
                throw new FileChanged();
            }
            layout = split(new CarriedSlice("", "", at, layout, lines.bytes()), slice -> {});
            at += lines.read();
        }
        reached(offset, layout);
        return layout;
    }

    /** Notes the layout of the line at which a cut has ended. */
    void reached(long offset, Layout layout) {
        known.put(offset, layout);
        if (known.size() > 2) {
            known.pollFirstEntry();
        }
    }

    /** Cuts a slice wherever its layout changes, and returns the layout of the line after it. */
    static Layout split(CarriedSlice whole, Consumer<Slice> slices) {
        Layout layout = whole.layout();
        Layout next = layout;
        long from = whole.offset();
        for (LogLine line : layout.changesWithinAFile() ? linesOf(whole) : List.<LogLine>of()) {
            if (!next.equals(layout)) {
                slices.accept(whole.part(from, line.place().offset(), layout));
                from = line.place().offset();
                layout = next;
            }
            next = layout.after(line.text());
        }
        slices.accept(from == whole.offset() ? whole : whole.part(from, whole.offset() + whole.bytes(), layout));
        return next;
    }

    private static List<LogLine> linesOf(Slice slice) {
        List<LogLine> lines = new ArrayList<>();
        PlainLineSplitter.split(slice, Instant.EPOCH, lines::add);
        return lines;
    }
}
