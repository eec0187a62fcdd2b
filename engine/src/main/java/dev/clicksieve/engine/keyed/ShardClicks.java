package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.time.WindowZone;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.List;

/** What the limits need to know of the clicks of one shard that no earlier group has stopped, by the click's number. */
final class ShardClicks {
    final ShardRows rows;

    /** It has a bit for each limit of the pipeline for which a click has a key. */
    final long[] limitsWithKey;

    /** For each limit of the pipeline, the time that its windows go by. It holds only for a click with a key. */
    final long[][] windowMillis;

    private final long[][] localDates;
    private final int[][] offsets;
    private final List<WindowZone> zones;
    private final int[] limitsOfOverlays;
    private final boolean hasSeveralLimits;
    private final List<LimitOverlay> overlays;

    /** Reads the inputs, which are in the order of their parts, and gives each limit's overlay the keys. */
    ShardClicks(List<ShardInput> inputs, ShardProcessor processor, List<LimitOverlay> overlays) {
        int most = ShardRows.mostIn(inputs);
        this.rows = new ShardRows(inputs);
        this.hasSeveralLimits = processor.pipeline().limits().size() > 1;
        this.limitsWithKey = new long[most];
        this.overlays = overlays;
        this.limitsOfOverlays =
                processor.group().indexes().stream().mapToInt(Integer::intValue).toArray();
        this.zones = ShardInput.zoneFieldsOf(processor.pipeline());
        this.localDates = new long[zones.size()][most];
        this.offsets = new int[zones.size()][most];
        this.windowMillis = processor.pipeline().limits().stream()
                .map(limit -> zones.contains(limit.zone()) ? localDates[zones.indexOf(limit.zone())] : rows.millis)
                .toArray(long[][]::new);
        for (ShardInput input : inputs) {
            ShardProcessor.OfPart part = processor.parts().get(input.part);
            rows.read(
                    input,
                    part.places(),
                    (in, click, isTaken) ->
                            read(in, click, isTaken && !part.stopped().get(rows.rows[click])));
        }
    }

    /** As {@link BudgetUse#offset} has it. */
    String offsetOf(int click, Limit limit) {
        int zone = zones.indexOf(limit.zone());
        return zone < 0 ? "" : ZoneOffset.ofTotalSeconds(offsets[zone][click]).getId();
    }

    ClickPlace placeOf(int click) {
        return new ClickPlace(rows.orders[click], rows.ties[click]);
    }

    private boolean read(ByteBuffer in, int click, boolean isTaken) {
        limitsWithKey[click] = hasSeveralLimits ? in.getLong() : 0;
        for (int zone = 0; zone < localDates.length; zone++) {
            localDates[zone][click] = in.getLong();
            offsets[zone][click] = in.getInt();
        }
        for (int i = 0; i < overlays.size(); i++) {
            overlays.get(i).read(in, click, windowMillis[limitsOfOverlays[i]][click], isTaken);
        }
        return isTaken;
    }
}
