package dev.clicksieve.storage;

import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.History;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.history.DatedVersions;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.history.StoredRanges;
import dev.clicksieve.storage.history.StoredTableVersions;
import dev.clicksieve.storage.join.JoinSetup;
import dev.clicksieve.storage.join.StoredJoins;
import dev.clicksieve.storage.state.StoredLimits;
import dev.clicksieve.storage.upgrade.Migration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Reads a pipeline's history from its hashes. */
record HashHistory(Pipeline pipeline, Store store) implements History {
    @Override
    public void forEachRange(Consumer<LogRange> visitor) {
        StoredRanges.forEach(store, (key, range) -> visitor.accept(range));
    }

    @Override
    public String whyUnrecorded() {
        return Migration.NO_RECORD_OF_LOGS;
    }

    @Override
    public Set<String> versionsOf(Table table, TimeSpan span, Optional<DatedVersion> todays) {
        Map<String, TimeSpans> byVersion = StoredTableVersions.of(table.name(), store);
        todays.ifPresent(version -> DatedVersions.succeed(version, byVersion, store));
        byVersion.values().removeIf(times -> !times.overlaps(span));
        return byVersion.keySet();
    }

    @Override
    public TimeSpans timesWithoutBlocks() {
        return Migration.timesWithoutBlocks(pipeline, store);
    }

    @Override
    public OptionalLong endOfClicks() {
        List<TimeSpan> spans = new PartialTimes(store).allClicks().spans();
        if (spans.isEmpty()) {
            return OptionalLong.empty();
        }
        TimeSpan latest = spans.get(spans.size() - 1);
        // Where the times of the clicks have not been recorded, only the counts' windows tell them.
        LongStream windows =
                pipeline.counts().stream().flatMapToLong(count -> StoredCount.newestWindow(store, count).stream());
        return OptionalLong.of(latest.hasStart() ? latest.to() : windows.max().orElse(latest.to() - 1) + 1);
    }

    @Override
    public Set<Long> windowsOf(Limit limit) {
        return StoredLimits.windowsOf(limit, store);
    }

    @Override
    public boolean hasNewMeaning(Count count) {
        return MeaningChanges.in(store, pipeline).affect(count);
    }

    @Override
    public boolean hasNewMeaning(Limit limit) {
        return MeaningChanges.in(store, pipeline).affect(limit);
    }

    @Override
    public JoinsProgress joins() {
        JoinsProgress stored = StoredJoins.progressIn(store);
        return stored.with(stored.joins().stream()
                .filter(join -> JoinSetup.holdsFor(join, pipeline))
                .toList());
    }

    @Override
    public Set<String> storedCounts() {
        return StoredDefinitions.counts(store);
    }

    @Override
    public long rowsOf(String count) {
        List<String> hashes = StoredCount.windowsOf(count, store).stream()
                .map(start -> HashNames.clicks(Count.of(count), start))
                .toList();
        return Reads.sizes(store, hashes).stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public List<RecountRecord> recounts() {
        return Reads.records(store, HashNames.RECOUNTS, RecountRecord.class).values().stream()
                .sorted(Comparator.comparing(RecountRecord::at))
                .toList();
    }
}
