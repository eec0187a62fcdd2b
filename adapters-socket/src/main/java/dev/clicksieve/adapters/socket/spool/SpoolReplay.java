package dev.clicksieve.adapters.socket.spool;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads the committed lines that a spool has kept. It takes no lock, so a run may go on appending and deleting. */
public final class SpoolReplay implements Replay {
    private final SpoolReader reader;
    private NavigableMap<Long, Long> segments = new TreeMap<>();

    public SpoolReplay(SpoolReader reader) {
        this.reader = reader;
    }

    @Override
    public List<HeldLog> logsAt(Map<String, String> position) {
        if (!position.containsKey(reader.mark)) {
            return List.of();
        }
        long end = Long.parseLong(position.get(reader.mark));
        try {
            segments = reader.files.segments();
        } catch (IOException e) {
            throw reader.unreadable(e);
        }
        long heldFrom = SpoolFiles.heldFrom(segments, end);
        return List.of(new HeldLog(reader.mark, "the spool of " + reader.origin, heldFrom, end));
    }

    @Override
    public long cut(String log, long from, long until, Source.Budget budget, List<Slice> slices) {
        long offset = from;
        try {
            for (long end = Math.min(until, from + Math.min(budget.bytes(), CarriedSlice.MOST_BATCH_BYTES));
                    offset < end; ) {
                Map.Entry<Long, Long> segment = requireNonNull(segments.floorEntry(offset));
                Slice slice = reader.slice(segment, offset, Math.min(end - offset, budget.sliceBytes()), until);
                slices.add(slice);
                offset += slice.bytes();
            }
        } catch (IOException e) {
            throw reader.unreadable(e);
        }
        return offset;
    }

    @Override
    public Map.Entry<String, String> markAt(String log, long end) {
        return Map.entry(reader.mark, String.valueOf(end));
    }

    @Override
    public String sequenceOf(String log) {
        return log;
    }

    @Override
    public boolean keepsTimesOfArrival() {
        return true;
    }

    @Override
    public void close() {}
}
