package dev.clicksieve.adapters.socket;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.util.List;
import java.util.Optional;

/** Lines of the spool, which travel with their bytes and their times of arrival. */
final class SpoolSlice implements Slice {
    private final String origin;
    private final String mark;
    private final long offset;
    private final Layout layout;
    private final byte[] lines;
    private final List<ArrivalLog.Arrival> arrivals;

    SpoolSlice(
            String origin, String mark, long offset, Layout layout, byte[] lines, List<ArrivalLog.Arrival> arrivals) {
        this.origin = origin;
        this.mark = mark;
        this.offset = offset;
        this.layout = layout;
        this.lines = lines;
        this.arrivals = arrivals;
    }

    @Override
    public String origin() {
        return origin;
    }

    @Override
    public Optional<String> mark() {
        return Optional.of(mark);
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public long bytes() {
        return lines.length;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void copyTo(LineSink sink) {
        int done = 0;
        for (ArrivalLog.Arrival arrival : arrivals) {
            int start = (int) Math.max(0, arrival.offset() - offset);
            sink.write(lines, done, start);
            sink.arrivedAt(arrival.millis());
            done = start;
        }
        sink.write(lines, done, lines.length);
    }
}
