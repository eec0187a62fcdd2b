package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.domain.limit.BlockMark;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.SpendJournal;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.engine.bytes.LongNumbers;
import dev.clicksieve.engine.page.WindowCache;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The journal of one budget for the clicks of one shard. It is about the click that its cursor stands on. */
final class ShardJournal implements SpendJournal {
    private static final int KEY_BITS = 40;

    final List<KeyedMark> marks = new ArrayList<>();

    private final Limit limit;
    private final StateOverlay<Usage>.Cursor cursor;
    private final Map<Long, Precedents.OfWindow> precedents;
    private final long[] lines;

    /** It is null unless the limit is for ever. */
    private final @Nullable WindowCache days;

    private final long[] dayOfClick;
    private final LongNumbers chargeNumbers = new LongNumbers();
    private final List<Charges> charges = new ArrayList<>();

    /** What one key has been charged on one day, and the last click of those. */
    static final class Charges {
        final long day;
        BigDecimal amount = BigDecimal.ZERO;
        int click;

        Charges(long day) {
            this.day = day;
        }
    }

    ShardJournal(Limit limit, ShardProcessor processor, StateOverlay<Usage>.Cursor cursor, int clicks) {
        this.limit = limit;
        this.cursor = cursor;
        this.precedents = processor.precedents().of(limit);
        this.lines = new long[clicks];
        this.days = limit.isForEver()
                ? new WindowCache(limit.days(processor.pipeline().zone()).windows())
                : null;
        this.dayOfClick = new long[days == null ? 0 : clicks];
    }

    void set(int click, long line, long windowMillis) {
        lines[click] = line;
        if (days != null) {
            dayOfClick[click] = days.startOf(windowMillis);
        }
    }

    List<Charges> charges() {
        return charges;
    }

    @Override
    public Precedent precedent(boolean isFree, long millis) {
        Precedents.OfWindow kept = precedents.isEmpty() ? null : precedents.get(cursor.window());
        return kept == null ? Precedent.NONE : kept.of(cursor.key(), isFree, millis, line());
    }

    @Override
    public long line() {
        return lines[cursor.click()];
    }

    @Override
    public void mark(BlockMark mark) {
        marks.add(new KeyedMark(limit.name(), cursor.window(), cursor.key(), mark));
    }

    @Override
    public void charge(BigDecimal amount) {
        if (days == null) {
            return;
        }
        long day = dayOfClick[cursor.click()];
        // No two days start within one hour.
        int number = chargeNumbers.numberOf((day / 3600) << KEY_BITS | cursor.keyNumber());
        if (number == charges.size()) {
            charges.add(new Charges(day));
        }
        Charges ofDay = charges.get(number);
        ofDay.amount = ofDay.amount.add(amount);
        ofDay.click = cursor.click();
    }
}
