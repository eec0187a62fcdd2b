package dev.clicksieve.storage.history;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.ledger.StoredBreakdown;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Once a day, merges or deletes the old records of how the numbers came about. No count and no total of the ledger
 * changes.
 */
public final class RecordRetention {

    /** How long records keep all their detail. */
    private static final Duration DETAIL = Duration.ofDays(400);

    /** A hash of records with no more fields than this is left as it is. */
    static final int FEW_RECORDS = 1000;

    /** How many of the latest recounts stay on record. */
    public static final int MOST_RECOUNTS = 100;

    private static final int KEPT_LIFTS = 10_000;
    private static final Duration LOOK_EVERY = Duration.ofDays(1);

    private final Pipeline pipeline;

    private Instant recordsSeenAt = Instant.EPOCH;

    public RecordRetention(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /**
     * The epoch second before which the records of a hash are old. Their age is counted from the newest of them, so
     * that the logs of an earlier year keep their detail.
     */
    static long oldBefore(long newest, Instant now) {
        return Math.min(newest, now.getEpochSecond()) - DETAIL.toSeconds();
    }

    /** The commits that are due. They hold only in this order, and with no other commit between them. */
    public List<Consumer<PendingCommit>> deletions(Store store, Instant now) {
        List<Consumer<PendingCommit>> deletions = new ArrayList<>();

        if (Duration.between(recordsSeenAt, now).abs().compareTo(LOOK_EVERY) >= 0) {
            recordsSeenAt = now;
            long longAgo = now.minus(DETAIL).getEpochSecond();
            Stream.concat(
                            pipeline.counts().stream().map(HashNames::deletedWindows),
                            pipeline.keyedRules().stream().map(HashNames::forgottenWindows))
                    .forEach(hash -> deletions.addAll(new DeletedWindows(hash, store).mergesBefore(longAgo)));
            deletions.addAll(oldBlockedLines(store, now));
            deletions.addAll(oldRanges(store, now));
            deletions.addAll(StoredLifts.deletions(store, longAgo, KEPT_LIFTS));
            deletions.addAll(StoredRounds.deletions(store, newest -> oldBefore(newest, now)));
            deletions.addAll(oldRecounts(store));
        }
        return deletions;
    }

    /** The ledger still has the totals of these lines. */
    private static List<Consumer<PendingCommit>> oldBlockedLines(Store store, Instant now) {
        Map<String, Long> endByField = StoredBreakdown.endsOfHours(store);
        if (endByField.size() <= FEW_RECORDS) {
            return List.of();
        }
        long oldBefore = oldBefore(Collections.max(endByField.values()), now);
        endByField.values().removeIf(end -> end > oldBefore);
        return PendingCommit.inPages(endByField.keySet(), StoredBreakdown::delete);
    }

    private static List<Consumer<PendingCommit>> oldRanges(Store store, Instant now) {
        long most = Collections.max(store.sizes(List.of(HashNames.CLICK_TIMES, HashNames.FIRST_OFFSETS)));
        return most <= FEW_RECORDS ? List.of() : OldRanges.merges(store, newest -> oldBefore(newest, now));
    }

    private static List<Consumer<PendingCommit>> oldRecounts(Store store) {
        List<String> old = Reads.records(store, HashNames.RECOUNTS, RecountRecord.class).entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(RecountRecord::at).reversed()))
                .skip(MOST_RECOUNTS)
                .map(Map.Entry::getKey)
                .toList();
        return PendingCommit.inPages(
                old, (ids, commit) -> ids.forEach(id -> commit.changes().remove(HashNames.RECOUNTS, id)));
    }
}
