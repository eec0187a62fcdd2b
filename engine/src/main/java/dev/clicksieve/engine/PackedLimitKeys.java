package dev.clicksieve.engine;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.limit.Demand;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitedClick;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The clicks that have reached the limits, as arrays of numbers and one dictionary of keys for each limit and window.
 */
final class PackedLimitKeys implements Packed<List<LimitedClick>> {
    private final OfLimit[] limits;
    private final long maxCells;
    private long[] offsets = new long[0];
    private long[] times = new long[0];
    private int size;

    /**
     * What one limit reads of a block.
     *
     * @param demands joins the values that a demand is made from
     */
    record Columns(KeyJoiner key, WindowCache windows, KeyJoiner demands, IntFunction<Demand> demandOf) {}

    private static final class OfLimit implements Serializable {
        final int fields;
        final Dictionary keys = new Dictionary();

        /** Each entry is a window's start in eight bytes, and then a key's number in four. */
        final Dictionary windowedKeys = new Dictionary();

        int[] windowedKeyOfClick = new int[0];

        /** Each distinct demand once. A click that is past the end of {@link #demandOfClick} has the first. */
        final List<Demand> demands = new ArrayList<>();

        int[] demandOfClick = new int[0];
        final transient Dictionary demandValues = new Dictionary();

        OfLimit(Limit limit) {
            fields = limit.by().size();
        }

        /** Works a demand out once for each distinct set of values. */
        void addDemand(Columns columns, int row, int click, int capacity) {
            int id = columns.demands().addTo(demandValues, row);
            if (id == demands.size()) {
                demands.add(columns.demandOf().apply(row));
            }
            if (id > 0) {
                demandOfClick = click < demandOfClick.length ? demandOfClick : Arrays.copyOf(demandOfClick, capacity);
                demandOfClick[click] = id;
            }
        }

        Demand demandOf(int click) {
            return demands.get(click < demandOfClick.length ? demandOfClick[click] : 0);
        }

        List<LimitKey> unpack() {
            ByteBuffer entries = ByteBuffer.wrap(windowedKeys.text());
            return IntStream.range(0, windowedKeys.size())
                    .map(windowedKeys::start)
                    .mapToObj(at -> new LimitKey(
                            entries.getLong(at), KeyJoiner.split(keys, entries.getInt(at + Long.BYTES), fields)))
                    .toList();
        }
    }

    PackedLimitKeys(List<Limit> limits, long maxCells) {
        this.limits = limits.stream().map(OfLimit::new).toArray(OfLimit[]::new);
        this.maxCells = maxCells;
    }

    /** Adds the clicks that are still in the block. */
    void add(Block block, List<Columns> columns) {
        if (size + block.size > times.length) {
            times = Arrays.copyOf(times, 2 * size + block.size);
            offsets = Arrays.copyOf(offsets, times.length);
            Arrays.stream(limits)
                    .forEach(limit -> limit.windowedKeyOfClick = Arrays.copyOf(limit.windowedKeyOfClick, times.length));
        }
        ByteBuffer entry = ByteBuffer.allocate(Long.BYTES + Integer.BYTES);
        for (int nth = 0; nth < block.size; nth++, size++) {
            int row = block.rows[nth];
            offsets[size] = block.lines.offset(row);
            times[size] = block.times[row];
            for (int i = 0; i < limits.length; i++) {
                entry.putLong(0, columns.get(i).windows().startOf(times[size]))
                        .putInt(Long.BYTES, columns.get(i).key().addTo(limits[i].keys, row));
                limits[i].addDemand(columns.get(i), row, size, times.length);
                limits[i].windowedKeyOfClick[size] = limits[i].windowedKeys.add(entry.array(), 0, entry.capacity());
            }
        }
    }

    @Override
    public boolean isComplete() {
        return Arrays.stream(limits)
                        .mapToLong(limit -> CommitSize.ofLimit(limit.windowedKeys.size(), limit.keys.textBytes(), size))
                        .sum()
                <= maxCells;
    }

    /**
     * Each distinct key is made once. Each click is made when it is asked for, so that they never all lie in the heap.
     */
    @Override
    public List<LimitedClick> unpack() {
        List<List<LimitKey>> keys = Arrays.stream(limits).map(OfLimit::unpack).toList();
        return new AbstractList<>() {
            @Override
            public LimitedClick get(int click) {
                LimitKey[] ofClick = new LimitKey[limits.length];
                Arrays.setAll(ofClick, i -> keys.get(i).get(limits[i].windowedKeyOfClick[click]));
                Demand[] demands = new Demand[limits.length];
                Arrays.setAll(demands, i -> limits[i].demandOf(click));
                return new LimitedClick(
                        offsets[click],
                        Instant.ofEpochMilli(times[click]),
                        Arrays.asList(ofClick),
                        Arrays.asList(demands));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
