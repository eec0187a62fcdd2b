package dev.clicksieve.adapters.socket.spool;

import com.google.common.primitives.Bytes;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Cuts slices from the segments of a spool, for a run and for a replay alike. */
public final class SpoolReader {
    /** A slice is at most about this large, because it carries its bytes. */
    private static final long MOST_SLICE_BYTES = 256L << 10;

    final SpoolFiles files;
    final String origin;
    final String mark;
    private final Layout layout;
    private final boolean needsArrivals;

    public SpoolReader(Path folder, String origin, String mark, Pipeline pipeline) {
        this.files = new SpoolFiles(folder);
        this.origin = origin;
        this.mark = mark;
        this.layout = pipeline.headlessLayout();
        this.needsArrivals = !pipeline.timing().isInLine();
    }

    /**
     * Reads whole lines of one segment from this offset on. It reads about this many bytes, and none past the end.
     *
     * @param segment the start and the length of the segment that holds the offset
     */
    public Slice slice(Map.Entry<Long, Long> segment, long offset, long bytes, long end) throws IOException {
        long start = segment.getKey();
        byte[] lines = wholeLines(start, offset - start, bytes, Math.min(end, start + segment.getValue()) - offset);
        List<CarriedSlice.Arrival> arrivals =
                needsArrivals ? ArrivalLog.between(files.arrivals(start), offset, offset + lines.length) : List.of();
        // A segment is deleted before its times, so the times are whole if the segment is still there.
        var unused = Files.size(files.segment(start));
        return new CarriedSlice(origin, mark, offset, layout, lines, arrivals);
    }

    Outage unreadable(IOException cause) {
        return new Outage("cannot read the spool " + files.folder() + ": " + cause, cause);
    }

    private byte[] wholeLines(long segment, long from, long bytes, long available) throws IOException {
        try (FileChannel file = FileChannel.open(files.segment(segment))) {
            long length = Math.min(Math.min(bytes, MOST_SLICE_BYTES), available) - 1;
            for (boolean found = false; !found && length < available; ) {
                byte[] ahead = SpoolFiles.read(file, from + length, (int) Math.min(4096, available - length));
                int lineEnd = Bytes.indexOf(ahead, (byte) '\n');
                found = lineEnd >= 0;
                length += found ? lineEnd + 1 : ahead.length;
            }
            return SpoolFiles.read(file, from, (int) length);
        }
    }
}
