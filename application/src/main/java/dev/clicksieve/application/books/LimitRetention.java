package dev.clicksieve.application.books;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Forgets the windows and bans of one limit that have been over and untouched for long enough. */
final class LimitRetention {
    private static final Duration LOOK_EVERY = Duration.ofMinutes(5);

    private final Limit limit;
    private final Pipeline pipeline;
    private final Windows windows;
    private Instant nextLook = Instant.MIN;

    LimitRetention(Limit limit, Pipeline pipeline) {
        this.limit = limit;
        this.pipeline = pipeline;
        this.windows = new Windows(limit.per(), pipeline.zone());
    }

    /** Only for a run that has caught up, as a backlog may still hold clicks of these windows. */
    void forgetWhatIsDue(PendingCommit commit, Instant now) {
        if (now.isBefore(nextLook) && now.isAfter(nextLook.minus(LOOK_EVERY.multipliedBy(2)))) {
            return;
        }
        DeletedWindows forgotten = new DeletedWindows(Hashes.forgottenWindows(limit), commit.store());
        List<Long> due = dueWindows(commit.store(), now);
        due.forEach(start ->
                commit.changes().drop(Hashes.allowances(limit, start)).remove(Hashes.windows(limit), Values.of(start)));
        forgotten.add(due, commit.changes());
        boolean isDone = forgetBans(commit, forgotten, now) < PendingCommit.MOST_DELETIONS
                && due.size() < PendingCommit.MOST_DELETIONS;
        nextLook = now.plus(
                isDone
                        ? Collections.min(
                                List.of(LOOK_EVERY, limit.memoryWith(0).dividedBy(4)))
                        : Duration.ofSeconds(1));
    }

    private List<Long> dueWindows(Store store, Instant now) {
        SortedMap<Long, Instant> touched = new TreeMap<>();
        store.scan(
                Hashes.windows(limit),
                (start, millis) -> touched.put(Values.number(start), Instant.ofEpochMilli(Values.number(millis))));
        List<Long> starts = List.copyOf(touched.keySet());
        Inventory inventory = new Inventory(pipeline, store);
        List<Long> sizes = Pages.of(starts, PendingCommit.MOST_DELETIONS).stream()
                .flatMap(page ->
                        inventory
                                .sizesOf(page.stream()
                                        .map(start -> Hashes.allowances(limit, start))
                                        .toList())
                                .stream())
                .toList();
        long keys = sizes.stream().mapToLong(Long::longValue).sum();
        List<Long> due = new ArrayList<>();
        for (int i = 0; i < starts.size() && due.size() < PendingCommit.MOST_DELETIONS; i++) {
            long start = starts.get(i);
            Instant longAgo = now.minus(limit.memoryWith(keys));
            if (requireNonNull(touched.get(start)).isBefore(longAgo)
                    && Instant.ofEpochSecond(windows.after(start)).isBefore(longAgo)) {
                due.add(start);
                keys -= sizes.get(i);
            }
        }
        return due;
    }

    /** A ban is kept while a click that it covers could still be judged, which is until all its windows are forgotten. */
    private int forgetBans(PendingCommit commit, DeletedWindows forgotten, Instant now) {
        Instant longAgo = now.minus(limit.memoryWith(Long.MAX_VALUE));
        Predicate<Ban> isOld =
                ban -> ban.until().isBefore(longAgo) && ban.imposed().isBefore(longAgo);
        List<List<Ban>> candidates = new ArrayList<>();
        commit.store().scan(Hashes.bans(limit), (value, stored) -> {
            List<Ban> bans = Ban.read(limit, value, stored);
            if (bans.stream().anyMatch(isOld)) {
                candidates.add(bans);
            }
        });
        int changed = 0;
        for (Iterator<List<Ban>> next = candidates.iterator();
                next.hasNext() && changed < PendingCommit.MOST_DELETIONS; ) {
            List<Ban> bans = next.next();
            List<Ban> kept = bans.stream()
                    .filter(ban -> !isOld.test(ban) || !liesIn(forgotten, ban))
                    .toList();
            if (kept.size() < bans.size()) {
                Ban.write(limit, bans.get(0).value(), kept, commit.changes());
                changed++;
            }
        }
        return changed;
    }

    private boolean liesIn(DeletedWindows forgotten, Ban ban) {
        return LongStream.iterate(
                        windows.startOf(ban.from().getEpochSecond()),
                        start -> Instant.ofEpochSecond(start).isBefore(ban.until()),
                        windows::after)
                .allMatch(start -> !forgotten.among(List.of(start)).isEmpty());
    }
}
