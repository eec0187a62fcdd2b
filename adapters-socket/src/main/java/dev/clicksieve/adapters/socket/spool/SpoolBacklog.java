package dev.clicksieve.adapters.socket.spool;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The lines that a spool holds behind a position. It takes no lock and changes nothing, so a run may go on. */
public final class SpoolBacklog implements Source {
    private final SpoolReader reader;
    private NavigableMap<Long, Long> segments = new TreeMap<>();
    private long offset;

    public SpoolBacklog(SpoolReader reader) {
        this.reader = reader;
    }

    @Override
    public void resume(Map<String, String> position) {
        offset = Long.parseLong(position.getOrDefault(reader.mark, "0"));
        try {
            segments = reader.files.segments();
        } catch (IOException e) {
            throw reader.unreadable(e);
        }
    }

    @Override
    public Plan plan(Budget budget) {
        segments.entrySet().removeIf(segment -> segment.getKey() + segment.getValue() <= offset);
        Map.Entry<Long, Long> first = segments.firstEntry();
        if (first == null) {
            return new Plan(List.of(), Map.of(), 0, true, Optional.empty());
        }
        long end = segments.lastKey() + segments.lastEntry().getValue();
        try {
            offset = Math.max(offset, first.getKey());
            Slice slice = reader.slice(first, offset, budget.sliceBytes(), end);
            offset += slice.bytes();
            return new Plan(List.of(slice), Map.of(), end - offset, offset == end, Optional.empty());
        } catch (IOException e) {
            throw reader.unreadable(e);
        }
    }

    @Override
    public void close() {}
}
