package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.domain.time.WindowZone;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The clicks of one shard that the batch takes and no earlier group has stopped, by column. They are numbered as they
 * were planned, and {@link #inMergedOrder} gives the order in which they are decided.
 */
final class ShardClicks {
    final int[] parts;
    final int[] rows;
    final long[] millis;

    /** It has a bit for each limit of the pipeline for which a click has a key. */
    final long[] limitsWithKey;

    /** For each limit of the pipeline, the time that its windows go by. It holds only for a click with a key. */
    final long[][] windowMillis;

    int size;
    private final long[][] localDates;
    private final int[] limitsOfOverlays;

    private final long[] orders;
    private final int[] ranks;
    private final boolean hasSeveralLimits;
    private final List<LimitOverlay> overlays;

    /** Reads the inputs, which are in the order of their parts, and gives each limit's overlay the keys. */
    ShardClicks(List<ShardInput> inputs, ShardProcessor processor, List<LimitOverlay> overlays) {
        int most = mostIn(inputs);
        this.parts = new int[most];
        this.rows = new int[most];
        this.millis = new long[most];
        this.hasSeveralLimits = processor.pipeline().limits().size() > 1;
        this.limitsWithKey = new long[most];
        this.orders = new long[most];
        this.ranks = new int[most];
        this.overlays = overlays;
        this.limitsOfOverlays =
                processor.group().indexes().stream().mapToInt(Integer::intValue).toArray();
        List<WindowZone> zones = ShardInput.zoneFieldsOf(processor.pipeline());
        this.localDates = new long[zones.size()][most];
        this.windowMillis = processor.pipeline().limits().stream()
                .map(limit -> zones.contains(limit.zone()) ? localDates[zones.indexOf(limit.zone())] : millis)
                .toArray(long[][]::new);
        inputs.forEach(input -> read(input, processor.parts().get(input.part)));
    }

    static int mostIn(List<ShardInput> inputs) {
        return inputs.stream().mapToInt(input -> input.size).sum();
    }

    ClickPlace placeOf(int click) {
        return new ClickPlace(orders[click], ranks[click], parts[click], rows[click]);
    }

    /** The numbers of the clicks. Each log's clicks are in order already, so neighbouring runs are merged until one is left. */
    int[] inMergedOrder() {
        int[] sorted = IntStream.range(0, size).toArray();
        int[] starts = IntStream.rangeClosed(0, size)
                .filter(click -> click == 0 || click == size || comesBefore(click, click - 1))
                .toArray();
        int[] spare = new int[starts.length > 2 ? size : 0];
        for (int width = 1; width < starts.length - 1; width *= 2) {
            for (int run = 0, last = starts.length - 1; run < last; run += 2 * width) {
                merge(
                        sorted,
                        starts[run],
                        starts[Math.min(last, run + width)],
                        starts[Math.min(last, run + 2 * width)],
                        spare);
            }
            int[] merged = spare;
            spare = sorted;
            sorted = merged;
        }
        return sorted;
    }

    private void merge(int[] runs, int from, int middle, int to, int[] merged) {
        for (int at = from, one = from, other = middle; at < to; at++) {
            merged[at] =
                    one == middle || (other < to && comesBefore(runs[other], runs[one])) ? runs[other++] : runs[one++];
        }
    }

    private boolean comesBefore(int click, int other) {
        return orders[click] != orders[other] ? orders[click] < orders[other] : ranks[click] < ranks[other];
    }

    private void read(ShardInput input, ShardProcessor.OfPart part) {
        ByteBuffer in = ShardInput.wrap(input.clicks);
        List<SlicePlace> places = part.places();
        for (int slice = 0; in.hasRemaining(); ) {
            int row = in.getInt();
            while (slice + 1 < places.size() && places.get(slice + 1).firstRow() <= row) {
                slice++;
            }
            SlicePlace place = places.get(slice);
            parts[size] = input.part;
            rows[size] = row;
            millis[size] = in.getLong();
            orders[size] = input.isMerged ? place.orderOf(in.getLong()) : 0;
            ranks[size] = place.rank();
            limitsWithKey[size] = hasSeveralLimits ? in.getLong() : 0;
            for (long[] dates : localDates) {
                dates[size] = in.getLong();
            }
            boolean isTaken = place.takes(orders[size]) && !part.stopped().get(row);
            for (int i = 0; i < overlays.size(); i++) {
                overlays.get(i).read(in, size, windowMillis[limitsOfOverlays[i]][size], isTaken);
            }
            size += isTaken ? 1 : 0;
        }
    }
}
