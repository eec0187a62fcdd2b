package dev.clicksieve.storage.upgrade;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.commit.CommitChain;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.HistoryWriter;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.state.StoredBlocks;
import java.util.Map;
import java.util.Optional;

/**
 * Brings a store to today's format. Format 3 only adds to format 2, so that takes a new head, and a note that the budgets have no
 * record of the clicks that they have blocked so far.
 *
 * <p>For format 1, it adds the {@link Inventory} and notes that the times of the lines so far are not known. The head
 * says format 1 until the last step, so a run that is killed on the way leaves a store that either release reads.
 * {@link OldUsage} then converts each limit.
 */
public final class Migration {
    /** Why a recount cannot always tell which logs it needs. */
    public static final String NO_RECORD_OF_LOGS =
            "it has no record of the click times in each log from before its upgrade from 0.1.0 (or has lost that record)";

    private Migration() {}

    /** Migrates a store if it needs that. One that has an inventory must first pass the audit. */
    public static void toCurrentFormat(Pipeline pipeline, CommitChain chain, Runnable audit) {
        if (chain.head().format() == 1) {
            new Inventory(pipeline, chain.reads()).rebuild(chain.head());
            chain.commitEvenIfFull(chain.head().inFormat(Head.FORMAT), last -> {
                limitHorizons(last);
                last.changes().put(HashNames.EXTENTS, PartialTimes.ALL_CLICKS, clicksOf(last.head()));
                HistoryWriter.addUnrecorded(pipeline, last);
                StoredBlocks.setUnrecordedTimes(timesWithoutBlocks(pipeline, last.store()), last);
            });
            return;
        }
        audit.run();
        if (chain.head().format() < Head.FORMAT) {
            chain.commitEvenIfFull(
                    chain.head().inFormat(Head.FORMAT),
                    last -> StoredBlocks.setUnrecordedTimes(timesWithoutBlocks(pipeline, last.store()), last));
        }
    }

    /** The click times for which the budgets have no record of what they blocked, whatever the store's format. */
    public static TimeSpans timesWithoutBlocks(Pipeline pipeline, Store store) {
        Optional<Head> earlier = Head.read(store).filter(head -> head.format() < Head.FORMAT);
        if (earlier.isEmpty() || pipeline.limits().stream().noneMatch(Limit::isBudget)) {
            return StoredBlocks.unrecordedTimes(store);
        }
        return earlier.get().format() == 1
                ? TimeSpans.of(earlier.get().possibleClickTimes())
                : new PartialTimes(store).allClicks();
    }

    /** Refuses a store that has no record of its lines. */
    public static void requireRecountable(Pipeline pipeline, Store store) {
        if (headOfFormat1(store).isPresent()) {
            throw new Refusal(
                    "the store of pipeline " + pipeline.name() + " is as 0.1.0 left it, and cannot prove which"
                            + " lines fell into which windows; run the pipeline once with this release, and then recount");
        }
    }

    static Optional<Head> headOfFormat1(Store store) {
        return Head.read(store).filter(head -> head.format() == 1);
    }

    /** The click times that a store of format 1 is taken to have, as they are stored. */
    static String clicksOf(Head head) {
        return Values.text(Values.of(TimeSpans.of(head.possibleClickTimes())));
    }

    /**
     * Lowers each count's horizon to just after its newest window. Format 1 did not record which windows it deleted,
     * and moved the horizon on with the clock although there was nothing more to delete.
     */
    private static void limitHorizons(PendingCommit commit) {
        Map<String, String> extents = commit.store().entries(HashNames.EXTENTS);
        extents.forEach((field, horizon) -> {
            String newest = extents.get(field.replace("horizon:", "newest:"));
            if (newest == null) {
                commit.changes().remove(HashNames.EXTENTS, field);
            } else if (field.startsWith("horizon:")) {
                long lowered = Math.min(Long.parseLong(horizon), Long.parseLong(newest) + 1);
                commit.changes().put(HashNames.EXTENTS, field, lowered);
            }
        });
    }
}
