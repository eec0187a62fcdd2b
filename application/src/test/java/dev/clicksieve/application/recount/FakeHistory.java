package dev.clicksieve.application.recount;

import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.heartbeat.FakeHeartbeats;
import dev.clicksieve.application.heartbeat.Heartbeats;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.query.History;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.reference.StoredReferences;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** A history that a test writes. */
final class FakeHistory implements History, RecountStore {
    final List<LogRange> ranges = new ArrayList<>();
    final Set<String> tableVersions = new HashSet<>();
    final Set<Long> limitWindows = new HashSet<>();

    /** The names of the counts and limits that have a new meaning. */
    final Set<String> changed = new HashSet<>();

    @Override
    public void forEachRange(Consumer<LogRange> visitor) {
        ranges.forEach(visitor);
    }

    @Override
    public String whyUnrecorded() {
        return "it has no record";
    }

    @Override
    public Set<String> versionsOf(Table table, TimeSpan span, Optional<DatedVersion> todays) {
        return tableVersions;
    }

    @Override
    public OptionalLong endOfClicks() {
        return OptionalLong.empty();
    }

    @Override
    public Set<Long> windowsOf(Limit limit) {
        return limitWindows;
    }

    @Override
    public boolean hasNewMeaning(Count count) {
        return changed.contains(count.name());
    }

    @Override
    public boolean hasNewMeaning(Limit limit) {
        return changed.contains(limit.name());
    }

    @Override
    public Set<String> storedCounts() {
        return Set.of();
    }

    @Override
    public long rowsOf(String count) {
        return 0;
    }

    @Override
    public List<RecountRecord> recounts() {
        return List.of();
    }

    @Override
    public History history() {
        return this;
    }

    @Override
    public Heartbeats heartbeats() {
        return new FakeHeartbeats();
    }

    @Override
    public Ledger ledger() {
        return Ledger.EMPTY;
    }

    @Override
    public StoredReferences references() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RecountState beginRecount(RecountScope scope) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}

    @Override
    public TimeSpans timesWithoutBlocks() {
        return TimeSpans.NONE;
    }

    @Override
    public JoinsProgress joins() {
        return JoinsProgress.NONE;
    }
}
