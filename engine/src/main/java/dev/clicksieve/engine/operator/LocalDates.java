package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.Memo;
import dev.clicksieve.engine.vector.TimeVector;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each click what {@link Windowing#windowTimeOf} does. It asks for a zone's offset once for each change of its
 * clocks, and for the window time once for each date.
 */
public final class LocalDates extends TimeVector {
    private static final long DAY_MILLIS = 86_400_000;
    private static final int DATES = 64;

    /** For each row, the seconds by which its own clocks are ahead of UTC. */
    public final int[] offsets = new int[Page.CAPACITY];

    private final CodeVector names;
    private final TimeVector time;
    private final Windowing windowing;
    private final Memo numbers = new Memo(this::numberOf);
    private final List<Zone> zones = new ArrayList<>();
    private final Map<ZoneId, Integer> numberById = new HashMap<>();

    /** The dates that were last met, each at its remainder, and their window times. */
    private final long[] dates = new long[DATES];

    private final long[] windowMillis = new long[DATES];

    /** A zone, with the offset that it has from one change of its clocks until the next. */
    private static final class Zone {
        final ZoneId id;
        long from;
        long until;
        long offset;

        Zone(ZoneId id) {
            this.id = id;
        }

        long dateAt(long millis) {
            if (millis < from || millis >= until) {
                Instant now = Instant.ofEpochMilli(millis);
                ZoneOffsetTransition before = id.getRules().previousTransition(now.plusMillis(1));
                ZoneOffsetTransition after = id.getRules().nextTransition(now);
                from = before == null ? Long.MIN_VALUE : 1000 * before.toEpochSecond();
                until = after == null ? Long.MAX_VALUE : 1000 * after.toEpochSecond();
                offset = 1000L * id.getRules().getOffset(now).getTotalSeconds();
            }
            return Math.floorDiv(millis + offset, DAY_MILLIS);
        }
    }

    LocalDates(Page page, CodeVector names, TimeVector time, Windowing windowing) {
        super(page);
        this.names = names;
        this.time = time;
        this.windowing = windowing;
        Arrays.fill(dates, Long.MIN_VALUE);
    }

    @Override
    protected void compute(Selection rows) {
        names.load(rows);
        time.load(rows);
        numbers.follow(names.dictionary(), this);
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            long own = time.millis[row];
            Zone zone = zones.get((int) numbers.get(names.codes[row]));
            millis[row] = own == MergeOrder.NO_TIME ? own : windowMillisOf(own, zone);
            offsets[row] = (int) (zone.offset / 1000);
        }
    }

    private long windowMillisOf(long clickMillis, Zone zone) {
        long date = zone.dateAt(clickMillis);
        int slot = (int) date & (DATES - 1);
        if (dates[slot] != date) {
            dates[slot] = date;
            windowMillis[slot] = 1000 * windowing.windowTimeOf(Math.floorDiv(clickMillis, 1000), zone.id);
        }
        return windowMillis[slot];
    }

    private long numberOf(int code) {
        ZoneId id = windowing.zoneIn(names.dictionary().string(code));
        return numberById.computeIfAbsent(id, unused -> {
            zones.add(new Zone(id));
            return zones.size() - 1;
        });
    }
}
