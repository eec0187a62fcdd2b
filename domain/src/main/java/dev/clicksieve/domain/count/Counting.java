package dev.clicksieve.domain.count;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.time.Windows;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds each click to its cell of one count. */
public final class Counting implements Stage {
    private final String name;
    private final Clicks clicks;
    private final Key key;
    private final Windows.@Nullable Finder finder;
    private final @Nullable Column summed;
    private final @Nullable Column distinct;
    private final Map<Long, Cells> windows = new HashMap<>();
    private long weight;

    public Counting(Count count, ZoneId zone, Clicks clicks) {
        this.name = count.name();
        this.clicks = clicks;
        this.key = new Key(clicks, count.by());
        this.finder = count.isWindowed() ? new Windows(count.window(), zone).finder() : null;
        this.summed = count.hasSum() ? clicks.column(count.sum()) : null;
        this.distinct = count.hasDistinct() ? clicks.column(count.distinct()) : null;
    }

    @Override
    public void run() {
        for (int nth = 0; nth < clicks.size(); ) {
            long window = windowOf(nth);
            Cells cells = windows.get(window);
            if (cells == null) {
                cells = new Cells();
                windows.put(window, cells);
            } else {
                weight -= cells.weight();
            }
            do {
                add(cells, clicks.row(nth++));
            } while (nth < clicks.size() && windowOf(nth) == window);
            weight += cells.weight();
        }
    }

    @Override
    public long cells() {
        return weight;
    }

    /** What was gathered, by the start of each window. */
    public Map<Long, Cells> windows() {
        return windows;
    }

    private long windowOf(int nth) {
        return finder == null ? Count.ALL_TIME : finder.startOf(clicks.time(clicks.row(nth)));
    }

    private void add(Cells cells, int row) {
        int cell = key.addTo(cells.keys, row);
        cells.addClicks(cell, 1);
        if (summed != null) {
            BigDecimal amount = Amounts.of(summed, row);
            if (amount == null) {
                clicks.unsummed(name);
            }
            cells.addSum(cell, amount == null ? BigDecimal.ZERO : amount);
        }
        if (distinct != null) {
            cells.addDistinct(cell, distinct, row);
        }
    }
}
