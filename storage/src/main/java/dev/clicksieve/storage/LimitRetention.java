package dev.clicksieve.storage;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Forgets the windows and bans of one limit that have been over and untouched for long enough. */
final class LimitRetention {
    private static final Duration LOOK_EVERY = Duration.ofMinutes(5);
    private static final int BAN_LOOKS_PER_MEMORY = 24;

    private final Limit limit;

    private final Windows windows;
    private Instant windowsSeenAt = Instant.EPOCH;
    private Instant bansSeenAt = Instant.EPOCH;

    LimitRetention(Limit limit, Pipeline pipeline) {
        this.limit = limit;

        this.windows = limit.windows(pipeline.zone());
    }

    /**
     * The commits that forget what is due. Finding that means reading all windows or all bans, so it is done only now
     * and then.
     */
    List<Consumer<PendingCommit>> deletions(Store store, Instant now) {
        List<Consumer<PendingCommit>> deletions = new ArrayList<>();
        Duration memory = limit.retentionWith(0);
        if (isDue(windowsSeenAt, Collections.min(List.of(LOOK_EVERY, memory.dividedBy(4))), now)) {
            windowsSeenAt = now;
            Pages.of(dueWindows(store, now), PendingCommit.MOST_DELETIONS)
                    .forEach(page -> deletions.add(commit -> forgetWindows(page, commit)));
        }
        if (isDue(bansSeenAt, memory.dividedBy(BAN_LOOKS_PER_MEMORY), now)) {
            bansSeenAt = now;
            Instant longAgo = now.minus(limit.retentionWith(Long.MAX_VALUE));
            Predicate<Ban> isOld =
                    ban -> ban.until().isBefore(longAgo) && ban.imposed().isBefore(longAgo);
            Pages.of(bansWith(isOld, store), PendingCommit.MOST_DELETIONS)
                    .forEach(page -> deletions.add(commit -> forgetBans(page, isOld, commit)));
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

    private List<Long> dueWindows(Store store, Instant now) {
        SortedMap<Long, Instant> touched = new TreeMap<>();
        store.scan(
                HashNames.windows(limit),
                (start, millis) -> touched.put(Values.number(start), Instant.ofEpochMilli(Values.number(millis))));
        List<Long> starts = List.copyOf(touched.keySet());
        List<Long> sizes = Pages.of(starts, PendingCommit.MOST_DELETIONS).stream()
                .flatMap(page ->
                        LogAppend.keysOf(
                                page.stream()
                                        .map(start -> HashNames.usageLogs(limit, start))
                                        .toList(),
                                store)
                                .stream())
                .map(Values::number)
                .toList();
        long keys = sizes.stream().mapToLong(Long::longValue).sum();
        List<Long> due = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            long start = starts.get(i);
            Instant longAgo = now.minus(limit.retentionWith(keys));
            if (requireNonNull(touched.get(start)).isBefore(longAgo)
                    && limit.lastUseOf(Instant.ofEpochSecond(windows.after(start)))
                            .isBefore(longAgo)) {
                due.add(start);
                keys -= sizes.get(i);
            }
        }
        return due;
    }

    /** Returns all the bans of each value that has a ban which passes the test. */
    private List<List<Ban>> bansWith(Predicate<Ban> wanted, Store store) {
        List<List<Ban>> found = new ArrayList<>();
        store.scan(HashNames.bans(limit), (value, stored) -> {
            List<Ban> bans = StoredBans.read(limit, value, stored);
            if (bans.stream().anyMatch(wanted)) {
                found.add(bans);
            }
        });
        return found;
    }

    /**
     * A ban is kept while a click that it covers could still be judged, which is until all its windows are forgotten.
     */
    private void forgetBans(List<List<Ban>> byValue, Predicate<Ban> isOld, PendingCommit commit) {
        DeletedWindows forgotten = new DeletedWindows(HashNames.forgottenWindows(limit), commit.store());
        Map<String, List<Ban>> shortened = new HashMap<>();
        for (List<Ban> bans : byValue) {
            List<Ban> kept = bans.stream()
                    .filter(ban -> !isOld.test(ban) || !liesIn(forgotten, ban))
                    .toList();
            if (kept.size() < bans.size()) {
                shortened.put(bans.get(0).value(), kept);
            }
        }
        StoredBans.replace(limit, shortened, commit);
    }

    private boolean liesIn(DeletedWindows forgotten, Ban ban) {
        return LongStream.iterate(
                        windows.startOf(ban.from().getEpochSecond()),
                        start -> Instant.ofEpochSecond(start).isBefore(ban.until()),
                        windows::after)
                .allMatch(start -> !forgotten.among(List.of(start)).isEmpty());
    }
}
