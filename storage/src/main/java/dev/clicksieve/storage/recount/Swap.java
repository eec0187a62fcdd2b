package dev.clicksieve.storage.recount;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.counts.PublishedKeys;
import dev.clicksieve.storage.counts.StoredCount;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.DatedVersions;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.history.StoredRanges;
import dev.clicksieve.storage.history.StoredTableVersions;
import dev.clicksieve.storage.ledger.LedgerWarnings;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.ledger.Warnings;
import dev.clicksieve.storage.state.StoredBlocks;
import dev.clicksieve.storage.upgrade.Migration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Puts together the one commit in which a recount replaces the chosen windows. Whole hashes are renamed, so its size
 * grows with the windows and not with the rows.
 */
final class Swap {
    private final RecountScope scope;
    private final Pipeline pipeline;
    private final HiddenHashes hidden;
    private final PendingCommit commit;
    private final Instant now;
    private final MeaningChanges changed;
    private final PartialTimes partial;

    Swap(RecountScope scope, HiddenHashes hidden, PendingCommit commit, Instant now) {
        this.scope = scope;
        this.pipeline = scope.pipeline();
        this.hidden = hidden;
        this.commit = commit;
        this.now = now;
        this.changed = MeaningChanges.in(commit.store(), pipeline);
        this.partial = new PartialTimes(commit.store());
    }

    /** @param tableVersions those that the recount has used, by the table's name */
    void write(boolean replacesLimits, Map<String, String> tableVersions) {
        TimeSpans clicks = new PartialTimes(hidden.store()).allClicks();
        partial.addToAllClicks(clicks, commit.changes());
        scope.counts().forEach(this::replace);
        if (replacesLimits) {
            pipeline.limits()
                    .forEach(limit -> new LimitSwap(scope, limit, changed.affect(limit), hidden, commit).write(now));
        }
        new JoinSwap(scope, hidden, partial, commit).write(now);
        TimeSpans unrecorded = Migration.timesWithoutBlocks(pipeline, commit.store());
        boolean recordsAll =
                replacesLimits && scope.fit().nearestRange(budgets()).equals(scope.range());
        StoredBlocks.setUnrecordedTimes(recordsAll ? unrecorded.minus(scope.replacedTimes()) : unrecorded, commit);
        if (scope.isWhole()) {
            replaceLedger();
        }
        scope.tables().forEach(table -> noteVersion(table, requireNonNull(tableVersions.get(table.name())), clicks));
        addRanges();
    }

    private void replace(Count count) {
        boolean isRedefined = changed.affect(count);
        if (isRedefined) {
            StoredCount.deleteAll(pipeline, count.name(), Inventory.everyName(commit.store()), partial, commit);
        }
        TimeSpan span = scope.rangeOf(count);
        NavigableSet<Long> windows =
                isRedefined ? new TreeSet<>() : StoredCount.windowsOf(count.name(), commit.store());
        List<Long> recounted = StoredCount.windowsOf(count.name(), hidden.store()).stream()
                .filter(span::contains)
                .toList();
        List<Long> stale = windows.stream().filter(span::contains).toList();
        Set<String> hashes = new LinkedHashSet<>();
        for (long start : Iterables.concat(stale, recounted)) {
            hashes.addAll(HashNames.allTotals(count, start));
            hashes.add(HashNames.summary(count, start));
        }
        hidden.swapIn(List.copyOf(hashes), commit);
        PublishedKeys published = new PublishedKeys(pipeline, commit.store());
        published.deleteCopiesOf(
                stale.stream().map(start -> HashNames.clicks(count, start)).collect(Collectors.toSet())::contains,
                commit.changes());
        published.swapIn(count, recounted, hidden.prefix(), commit.changes());
        if (count.isWindowed()) {
            windows.removeIf(span::contains);
            windows.addAll(recounted);
            stale.forEach(start -> commit.changes().remove(HashNames.windows(count), Values.of(start)));
            recounted.forEach(start -> StoredCount.stamp(count, start, commit.changes()));
            StoredCount.noteNewest(count, windows, commit.changes());
            new DeletedWindows(HashNames.deletedWindows(count), commit.store())
                    .remove(isRedefined ? List.of() : recounted, commit.changes());
        }
        partial.recounted(count, count.windowing(pipeline.zone()), span, commit.changes());
        StoredDefinitions.writeTo(commit.changes(), pipeline, Definitions.allNamesOf(count));
    }

    private List<Limit> budgets() {
        return pipeline.limits().stream().filter(Limit::isBudget).toList();
    }

    private void replaceLedger() {
        hidden.swapIn(List.of(HashNames.LEDGER, HashNames.BREAKDOWN), commit);
        hidden.swapInUnlisted(HashNames.REJECTS, commit);
        hidden.swapInUnlisted(HashNames.EVIDENCE, commit);
        Warnings.replace(LedgerWarnings::isSubject, hidden.store(), commit);
    }

    /** The earlier versions still stand for the counts that were not chosen. */
    private void noteVersion(Table table, String version, TimeSpans clicks) {
        StoredTableVersions.edit(table.name(), commit, byVersion -> {
            byVersion.replaceAll(
                    (other, times) -> scope.takesEveryCount() ? times.minus(scope.replacedTimes()) : times);
            byVersion.merge(version, clicks.within(scope.replacedTimes()), TimeSpans::plus);
            DatedVersions.latest(table.name(), hidden.store())
                    .ifPresent(dated -> DatedVersions.record(
                            dated, byVersion, pipeline, commit, sentence -> Warnings.put(sentence, now, commit)));
            if (byVersion.entrySet().stream()
                    .allMatch(used -> used.getKey().equals(version)
                            || used.getValue().spans().isEmpty())) {
                Warnings.remove(subject -> subject.startsWith(DatedVersions.startOfNotices(table.name())), commit);
            }
        });
    }

    /**
     * Today's rules may have found times in lines that had none. If the recount has read every line, its ranges also
     * stand for those that had no record.
     */
    private void addRanges() {
        Map<StoredRanges.Key, LogRange> ranges = new HashMap<>();
        StoredRanges.forEach(hidden.store(), ranges::put);
        StoredRanges.add(ranges, commit);
        if (pipeline.hasTimesInLines()
                && StoredLedger.read(hidden.store()).read()
                        == StoredLedger.read(commit.store()).read()) {
            StoredRanges.removeUnrecorded(commit);
        }
    }
}
