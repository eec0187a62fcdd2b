package dev.clicksieve.storage.history;

import dev.clicksieve.application.commit.BatchCommit;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds to each commit what partial marks and recounts go by: the click times of each log, those that each count has
 * missed, and those that each version of a table has judged.
 */
public final class HistoryWriter {
    private final Pipeline pipeline;
    private final PartialTimes partial;
    private final StoredRounds rounds;
    private final long lifts;

    /** It holds for one head. The commits that it is given must be applied, or the object be dropped. */
    public HistoryWriter(Pipeline pipeline, Store store) {
        this.pipeline = pipeline;
        this.partial = new PartialTimes(store);
        this.rounds = new StoredRounds(store);
        this.lifts = StoredLifts.count(store);
    }

    /** Records that nothing is known of the lines so far, except for the times that their clicks can have. */
    public static void addUnrecorded(Pipeline pipeline, PendingCommit commit) {
        TimeSpan times = commit.head().possibleClickTimes();
        if (!times.isEmpty()) {
            Map<String, String> versions = new HashMap<>();
            pipeline.tables().forEach(table -> versions.put(table.name(), StoredTableVersions.UNKNOWN));
            StoredRanges.add(List.of(new LogRange(LogRange.UNRECORDED, 0, times, false)), 0, commit);
            StoredTableVersions.add(versions, TimeSpans.of(times), commit);
        }
    }

    /** Records what is lost with some hashes that have vanished or been damaged. */
    public static void acceptLossOf(List<String> hashes, Pipeline pipeline, PendingCommit commit) {
        PartialTimes partial = new PartialTimes(commit.store());
        for (Count count : pipeline.counts()) {
            hashes.stream()
                    .filter(hash -> HashNames.isOfCount(count.name(), hash))
                    .forEach(hash -> {
                        OptionalLong window = HashNames.windowOf(hash);
                        if (window.isPresent()) {
                            TimeSpans start = TimeSpans.of(TimeSpan.ofSecond(window.getAsLong()));
                            partial.addWindowTimes(Definitions.nameOf(count), start, commit.changes());
                        } else {
                            partial.add(Definitions.nameOf(count), partial.allClicks(), commit.changes());
                        }
                    });
        }
        if (Stream.of(HashNames.CLICK_TIMES, HashNames.FIRST_OFFSETS, HashNames.TABLE_VERSIONS, HashNames.INVENTORY)
                .anyMatch(hashes::contains)) {
            addUnrecorded(pipeline, commit);
        }
    }

    public void add(BatchCommit batch, PendingCommit commit) {
        TimeSpans times =
                LogRange.clickTimesOf(batch.ranges()).plus(batch.joins().releasedTimes());
        StoredRanges.add(batch.ranges(), lifts, commit);
        if (!batch.round().reaches().isEmpty() || batch.round().settling() != null) {
            rounds.add(batch.round(), commit);
        }
        StoredTableVersions.add(batch.tableVersions(), times, commit);
        partial.addClicks(times, pipeline, commit.changes());
        partial.addToEveryCount(batch.limits().tooLateTimes(), commit.changes());
    }

    /** Records the windows in which a count has left clicks out, as a longer {@code keep} may let later ones in. */
    public void addExpired(String count, Set<Long> windows, PendingCommit commit) {
        TimeSpans times = TimeSpans.of(windows.stream().map(TimeSpan::ofSecond).toList());
        partial.addWindowTimes(Definitions.nameOfCount(count), times, commit.changes());
    }

    /**
     * Records a gap before a commit's own lines. A gap of unread lines ends once each log of the commit has had its
     * first click. A gap of lost commits ends now.
     */
    public void addGap(Committer.Gap gap, List<LogRange> following, Instant now, PendingCommit commit) {

        Map<String, Long> firstClicks = following.stream()
                .filter(range -> !gap.wasRead() && range.hasClicks())
                .collect(Collectors.toMap(LogRange::log, range -> range.times().from(), Math::min));
        long last = firstClicks.isEmpty() ? now.getEpochSecond() : Collections.max(firstClicks.values());
        TimeSpan times = new TimeSpan(Math.min(partial.startOfGapAfter(commit.head()), last), last + 1);
        partial.addToEveryCount(TimeSpans.of(times), commit.changes());
        StoredRanges.add(List.of(LogRange.of(gap, times)), lifts, commit);
    }
}
