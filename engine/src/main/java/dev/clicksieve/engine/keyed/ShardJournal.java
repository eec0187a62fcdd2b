package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.domain.limit.BlockMark;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.SpendJournal;
import dev.clicksieve.domain.limit.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The journal of one budget for the clicks of one shard. It is about the click that its cursor stands on. */
final class ShardJournal implements SpendJournal {
    final List<KeyedMark> marks = new ArrayList<>();

    private final Limit limit;
    private final StateOverlay<Usage>.Cursor cursor;
    private final Map<Long, Precedents.OfWindow> precedents;
    private final long[] lines;

    ShardJournal(Limit limit, ShardProcessor processor, StateOverlay<Usage>.Cursor cursor, int clicks) {
        this.limit = limit;
        this.cursor = cursor;
        this.precedents = processor.precedents().of(limit);
        this.lines = new long[clicks];
    }

    void set(int click, long line) {
        lines[click] = line;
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
    public void charge(BigDecimal amount) {}
}
