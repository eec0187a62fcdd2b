package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.time.Windows;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The last stage of the first reading: notes what each click claims of each limit. */
public final class Claiming implements Stage {
    private record Reading(
            Key key, Windows.Finder windows, @Nullable Column suspect) {}

    private final Clicks clicks;
    private final List<Reading> readings;
    private final Claims claims;
    private final ByteBuffer slot = ByteBuffer.allocate(Long.BYTES + Integer.BYTES);

    public Claiming(List<Limit> limits, ZoneId zone, Clicks clicks) {
        this.clicks = clicks;
        this.claims = new Claims(limits.size());
        this.readings = limits.stream()
                .map(limit -> new Reading(
                        new Key(clicks, limit.by()),
                        new Windows(limit.per(), zone).finder(),
                        limit.bans() ? clicks.column(limit.banField()) : null))
                .toList();
    }

    @Override
    public void run() {
        for (int nth = 0; nth < clicks.size(); nth++) {
            int row = clicks.row(nth);
            int claim = claims.add(clicks.time(row), clicks.offset(row));
            for (int limit = 0; limit < readings.size(); limit++) {
                Claims.OnLimit on = claims.limits[limit];
                on.slotOfClaim[claim] = slotOf(readings.get(limit), on, row);
                on.suspectOfClaim[claim] = suspectOf(readings.get(limit).suspect(), on, row);
            }
        }
    }

    @Override
    public long cells() {
        return IntStream.range(0, readings.size()).mapToLong(claims::weight).sum();
    }

    public Claims claims() {
        return claims;
    }

    private int slotOf(Reading reading, Claims.OnLimit on, int row) {
        if (reading.key().lacksValue(row)) {
            return Claims.NONE;
        }
        slot.putLong(0, reading.windows().startOf(clicks.time(row)));
        slot.putInt(Long.BYTES, reading.key().addTo(on.keys, row));
        return on.slots.add(slot.array(), 0, slot.capacity());
    }

    private static int suspectOf(@Nullable Column column, Claims.OnLimit on, int row) {
        return column == null || column.isMissing(row)
                ? Claims.NONE
                : on.suspects.add(column.text(), column.start(row), column.end(row));
    }
}
