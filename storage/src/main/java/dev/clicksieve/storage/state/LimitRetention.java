package dev.clicksieve.storage.state;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.ledger.Warnings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Forgets the windows and bans of one limit that have been over and untouched for long enough. */
public final class LimitRetention {

    private static final int BAN_LOOKS_PER_MEMORY = 24;

    private final Limit limit;
    private final Windowing windowing;
    private final WindowRetention windows;
    private Instant bansSeenAt = Instant.EPOCH;

    public LimitRetention(Limit limit, Pipeline pipeline, Warnings warnings) {
        this.limit = limit;
        this.windowing = limit.windowing(pipeline.zone());
        this.windows = new WindowRetention(limit, pipeline.zone(), warnings);
    }

    /** The commits that forget what is due. Finding old bans means reading them all, so it is done only now and then. */
    public List<Consumer<PendingCommit>> deletions(Store store, Instant now) {
        if (!windows.looksAt(now)) {
            return List.of();
        }
        List<Consumer<PendingCommit>> deletions = new ArrayList<>(windows.deletions(store, now));
        if (!deletions.isEmpty() && limit.keepsSpend()) {
            deletions.add(commit -> StoredBlocks.trim(limit, windowing, windows.remembered(), commit));
        }
        if (WindowRetention.isDue(bansSeenAt, limit.retentionWith(0).dividedBy(BAN_LOOKS_PER_MEMORY), now)) {
            bansSeenAt = now;
            deletions.addAll(PendingCommit.inPages(
                    bansWith(ban -> isUnused(ban, now), store), (page, commit) -> forgetBans(page, now, commit)));
        }
        return deletions;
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
                && windows.remembered().subSet(covered.from(), covered.to()).isEmpty();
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
