package dev.clicksieve.storage.recount;

import com.google.common.collect.Sets;
import dev.clicksieve.application.commit.SourceStart;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.TimeText;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.join.JoinSetup;
import dev.clicksieve.storage.join.StoredJoins;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.state.StoredLimits;
import dev.clicksieve.storage.state.StoredSharding;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The part of a {@link Swap} that replaces the partners of the joins, and in a whole recount the lines that wait. */
record JoinSwap(RecountScope scope, HiddenHashes hidden, PartialTimes partial, PendingCommit commit) {
    /** Has a recount hash its keys as the runs do, and know of the lines that {@code start: now} has skipped. */
    static void begin(Pipeline pipeline, Sharding sharding, Store live, Changes ofHidden) {
        if (!pipeline.joins().isEmpty()) {
            JoinsProgress.Skipped skipped = StoredJoins.progressIn(live)
                    .skipped()
                    .given(
                            SourceStart.timesIn(StoredPosition.read(live)).values(),
                            pipeline.inputs().size());
            StoredSharding.noteSeed(sharding, ofHidden);
            StoredJoins.write(new JoinsProgress(0, 0, skipped, List.of()), ofHidden);
        }
    }

    void write(Instant now) {
        JoinsProgress stored = StoredJoins.progressIn(commit.store());
        if (stored.equals(JoinsProgress.NONE) && scope.pipeline().joins().isEmpty()) {
            return;
        } else if (scope.isWhole()) {
            replaceAll(now);
            return;
        }
        requireSameWaitingLines();
        if (scope.takesEveryCount()) {
            StoredJoins.write(
                    stored.with(stored.joins().stream()
                            .map(join -> replaceSome(join, now))
                            .toList()),
                    commit.changes());
        } else {
            stored.joins().forEach(this::keepPartialMarks);
        }
    }

    /** The partners stay as they are, so the lines that are still to come may get one that lacks a field. */
    private void keepPartialMarks(JoinsProgress.OfJoin join) {
        List<String> counts = scope
                .pipeline()
                .needs()
                .countsDependingOn(join.lack().fields())
                .stream()
                .filter(scope.counts()::contains)
                .map(Count::name)
                .toList();
        TimeSpan open = new TimeSpan(
                Math.min(
                        partial.startOfGapAfter(Head.read(commit.store()).orElseThrow()),
                        join.status().waits().earliest() / 1000),
                join.lack().untilSecond());
        if (!counts.isEmpty() && !open.isEmpty()) {
            partial.addTo(counts, TimeSpans.of(open), commit.changes());
        }
    }

    private void replaceAll(Instant now) {
        JoinSetup.hashesOfOthers(List.of(), commit.store()).forEach(commit.changes()::drop);
        hidden.swapIn(List.of(HashNames.JOINS, HashNames.WAITING), commit);
        for (Join join : scope.pipeline().joins()) {
            StoredSharding.noteSeed(sameSharding(), commit.changes());
            replaceWindows(join, StoredLimits.windowsOf(join, hidden.store()), now);
        }
    }

    /** A window that the join has forgotten stays forgotten. A join that has changed is left for the next run to start. */
    private JoinsProgress.OfJoin replaceSome(JoinsProgress.OfJoin stored, Instant now) {
        if (!JoinSetup.holdsFor(stored, scope.pipeline())) {
            return stored;
        }
        Join join = scope.pipeline().joins().stream()
                .filter(other -> other.name().equals(stored.status().name()))
                .findFirst()
                .orElseThrow();
        var unused = sameSharding();
        TimeSpan times = scope.timesOfPartners(join);
        Set<Long> windows = new HashSet<>(StoredLimits.windowsOf(join, hidden.store()));
        windows.addAll(StoredLimits.windowsOf(join, commit.store()));
        windows.removeIf(start -> !times.contains(new TimeSpan(start, start + join.windowSeconds())));
        windows.removeAll(new DeletedWindows(HashNames.forgottenWindows(join), commit.store()).among(windows));
        replaceWindows(join, windows, now);
        long firstWhole = times.hasStart()
                ? 1000 * (join.windowOf(1000 * times.from() - 1) + join.windowSeconds())
                : Long.MIN_VALUE;
        long partners = StoredJoins.progressIn(hidden.store())
                .of(join.name())
                .orElseThrow()
                .partners();
        return new JoinsProgress.OfJoin(
                stored.status(),
                stored.meaning(),
                stored.fields(),
                stored.lack(),
                times.hasEnd() ? stored.seenFrom() : Math.min(stored.seenFrom(), firstWhole),
                Math.max(stored.partners(), partners));
    }

    private void replaceWindows(Join join, Set<Long> windows, Instant now) {
        hidden.swapInWindows(
                windows,
                start -> HashNames.usageLogs(join, start),
                new HiddenHashes.Index(
                        HashNames.windows(join), StoredLimits.windowsOf(join, hidden.store()), now.toEpochMilli()),
                commit);
    }

    /** The ledger stays, so a line that waits on only one side would be counted twice or never. */
    private void requireSameWaitingLines() {
        Set<List<Long>> others = Sets.symmetricDifference(
                StoredJoins.waitingIn(scope.replacedTimes(), scope.pipeline(), commit.store()),
                StoredJoins.waitingIn(scope.replacedTimes(), scope.pipeline(), hidden.store()));
        others.stream().mapToLong(line -> line.get(1)).min().ifPresent(millis -> {
            throw new Refusal("a line of "
                    + TimeText.of(Instant.ofEpochMilli(millis), scope.pipeline().zone())
                    + " waits for a join in the runs or in the recount, but not in both, so nothing was replaced;"
                    + " recount again once it has gone on, end the range before it with --to, or recount everything");
        });
    }

    /** The two can differ only if no run had a limit or a join when the recount started. */
    private Sharding sameSharding() {
        StoredSharding stored = StoredSharding.read(commit.store());
        Sharding recounted = StoredSharding.read(hidden.store()).sharding();
        if (!stored.fields().isEmpty() && stored.sharding().seed() != recounted.seed()) {
            throw new Refusal(
                    "no run had set up the joins when the recount started, so nothing was replaced; recount again");
        }
        return recounted;
    }
}
