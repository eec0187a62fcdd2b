package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.ledger.Warnings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Forgets the windows and bans of one limit that have been over and untouched for long enough. */
public final class LimitRetention {

    private static final Duration LOOK_EVERY = Duration.ofMinutes(5);

    /** A look reads the size of each window, so a limit with very many windows is looked at less often. */
    private static final Duration PAUSE_PER_WINDOW = Duration.ofMillis(10);

    private static final int BAN_LOOKS_PER_MEMORY = 24;

    /** About what a window takes in the store besides its change logs. */
    private static final int WINDOW_BYTES = 500;

    private final Limit limit;
    private final Windowing windowing;
    private final Warnings warnings;
    private Instant windowsSeenAt = Instant.EPOCH;
    private Instant bansSeenAt = Instant.EPOCH;

    /** The starts of the windows that the last look has left. */
    private NavigableSet<Long> remembered = new TreeSet<>();

    public LimitRetention(Limit limit, Pipeline pipeline, Warnings warnings) {
        this.limit = limit;
        this.windowing = limit.windowing(pipeline.zone());
        this.warnings = warnings;
    }

    /**
     * The commits that forget what is due. Finding that means reading all windows or all bans, so it is done only now
     * and then.
     */
    public List<Consumer<PendingCommit>> deletions(Store store, Instant now) {
        Duration memory = limit.retentionWith(0);
        Duration pause = Collections.max(List.of(LOOK_EVERY, PAUSE_PER_WINDOW.multipliedBy(remembered.size())));
        if (!isDue(windowsSeenAt, Collections.min(List.of(pause, memory.dividedBy(4))), now)) {
            return List.of();
        }
        windowsSeenAt = now;
        List<Consumer<PendingCommit>> deletions =
                new ArrayList<>(PendingCommit.inPages(dueWindows(store, now), this::forgetWindows));
        if (!deletions.isEmpty() && limit.keepsSpend()) {
            deletions.add(commit -> StoredBlocks.trim(limit, windowing, remembered, commit));
        }
        if (isDue(bansSeenAt, memory.dividedBy(BAN_LOOKS_PER_MEMORY), now)) {
            bansSeenAt = now;
            deletions.addAll(PendingCommit.inPages(
                    bansWith(ban -> isUnused(ban, now), store), (page, commit) -> forgetBans(page, now, commit)));
        }
        return deletions;
    }

    private static boolean isDue(Instant last, Duration every, Instant now) {
        return Duration.between(last, now).abs().compareTo(every) >= 0;
    }

    private void forgetWindows(List<Long> starts, PendingCommit commit) {
        starts.forEach(start -> commit.changes()
                .drop(HashNames.usageLogs(limit, start))
                .remove(HashNames.windows(limit), Values.of(start)));
        new DeletedWindows(HashNames.forgottenWindows(limit), commit.store()).add(starts, commit.changes());
    }

    /** Goes through the windows from the oldest on, so that those are the ones to go while the state is too large. */
    private List<Long> dueWindows(Store store, Instant now) {
        SortedMap<Long, Instant> touched = new TreeMap<>();
        store.scan(
                HashNames.windows(limit),
                (start, millis) -> touched.put(Values.number(start), Instant.ofEpochMilli(Values.number(millis))));
        List<Long> starts = List.copyOf(touched.keySet());
        List<Long> sizes = bytesOf(starts, store);
        long bytes = sizes.stream().mapToLong(Long::longValue).sum();
        List<Long> due = new ArrayList<>();
        remembered = new TreeSet<>();
        for (int i = 0; i < starts.size(); i++) {
            long start = starts.get(i);
            Instant lastUse = Collections.max(
                    List.of(requireNonNull(touched.get(start)), limit.lastUseOf(start, windowing.ofPipeline())));
            if (!lastUse.isBefore(now.minus(limit.retentionWith(bytes)))) {
                remembered.add(start);
                continue;
            } else if (!lastUse.isBefore(now.minus(limit.retentionWith(0)))) {
                warnOfForgetting(Duration.between(lastUse, now));
            }
            due.add(start);
            bytes -= sizes.get(i);
        }
        return due;
    }

    private List<Long> bytesOf(List<Long> starts, Store store) {
        List<String> hashes =
                starts.stream().map(start -> HashNames.usageLogs(limit, start)).toList();
        return Lists.partition(hashes, PendingCommit.MOST_DELETIONS).stream()
                .flatMap(page -> LogAppend.sizesOf(page, store).stream())
                .map(size -> size.bytes() + WINDOW_BYTES)
                .toList();
    }

    private void warnOfForgetting(Duration age) {
        warnings.renew(
                "forgets-early:" + limit.name(),
                "limit " + limit.name() + " holds over " + (Limit.USUAL_BYTES >> 30)
                        + " GiB of state, so it has forgotten windows after " + Durations.roughly(age) + " instead of "
                        + Durations.format(limit.retentionWith(0))
                        + ", and their late clicks will be too-late; set its remember to keep them longer");
    }

    /** Returns all the bans of each value that has a ban which passes the test. */
    private List<List<Ban>> bansWith(Predicate<Ban> wanted, Store store) {
        List<List<Ban>> found = new ArrayList<>();
        StoredBans.forEach(limit, store, (value, bans) -> {
            if (bans.stream().anyMatch(wanted)) {
                found.add(bans);
            }
        });
        return found;
    }

    /** Whether a ban is over, and covers no window that the limit remembers. */
    private boolean isUnused(Ban ban, Instant now) {
        TimeSpan covered = windowsOf(ban);
        return isOlderThan(limit.retentionWith(Long.MAX_VALUE), ban, now)
                && remembered.subSet(covered.from(), covered.to()).isEmpty();
    }

    /**
     * A click that a ban covers must never pass, so a ban goes only when all its windows are forgotten. Those that have
     * had no click are forgotten here.
     */
    private void forgetBans(List<List<Ban>> byValue, Instant now, PendingCommit commit) {
        DeletedWindows forgotten = new DeletedWindows(HashNames.forgottenWindows(limit), commit.store());
        Stream<Ban> over = byValue.stream()
                .flatMap(List::stream)
                .filter(ban -> isUnused(ban, now) && isOlderThan(limit.banRetention(), ban, now));
        forgotten.addAllIn(TimeSpans.of(over.map(this::windowsOf).toList()), commit.changes());
        Predicate<Ban> goes =
                ban -> isUnused(ban, now) && (isOlderThan(limit.banRetention(), ban, now) || liesIn(forgotten, ban));
        Map<String, List<Ban>> shortened = new HashMap<>();
        for (List<Ban> bans : byValue) {
            List<Ban> kept = bans.stream().filter(goes.negate()).toList();
            if (kept.size() < bans.size()) {
                shortened.put(bans.get(0).value(), kept);
            }
        }
        StoredBans.replace(limit, shortened, commit);
    }

    private static boolean isOlderThan(Duration age, Ban ban, Instant now) {
        return ban.until().isBefore(now.minus(age)) && ban.imposed().isBefore(now.minus(age));
    }

    private TimeSpan windowsOf(Ban ban) {
        return windowing
                .windows()
                .around(windowing.windowTimesOf(
                        TimeSpan.ofMillis(ban.from().toEpochMilli(), ban.until().toEpochMilli() - 1)));
    }

    private boolean liesIn(DeletedWindows forgotten, Ban ban) {
        TimeSpan covered = windowsOf(ban);
        return LongStream.iterate(covered.from(), covered::contains, windowing.windows()::after)
                .allMatch(forgotten::has);
    }
}
