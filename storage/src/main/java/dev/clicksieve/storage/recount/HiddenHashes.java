package dev.clicksieve.storage.recount;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The hashes of a recount as of its last commit.
 *
 * @param prefix what their names start with in the pipeline's store
 * @param store has them without that prefix
 */
record HiddenHashes(Pipeline pipeline, String prefix, Store store) {
    /**
     * A hash that has a field for each window of some kind.
     *
     * @param recounted the windows that the recount has
     */
    record Index(String hash, Set<Long> recounted, long value) {}

    /** Swaps the hash of each of some windows in, and keeps their index true. */
    void swapInWindows(Set<Long> windows, Function<Long, String> hashOf, Index index, PendingCommit commit) {
        swapIn(windows.stream().map(hashOf).toList(), commit);
        for (long start : windows) {
            if (index.recounted.contains(start)) {
                commit.changes().put(index.hash, Values.of(start), Values.of(index.value));
            } else {
                commit.changes().remove(index.hash, Values.of(start));
            }
        }
    }

    /** Puts each of these hashes in place of the pipeline's own, which is dropped if the recount has no such hash. */
    void swapIn(List<String> hashes, PendingCommit commit) {
        if (new Inventory(pipeline, store).damageAmong(hashes).findAny().isPresent()) {
            throw new Refusal(
                    "a key of the recount has been deleted or changed by another program, so nothing was replaced; recount again");
        }
        Iterator<Long> sizes = Inventory.sizesOf(hashes, store).iterator();
        hashes.forEach(hash -> commit.rename(prefix + hash, hash, sizes.next()));
    }

    /** The same, for a small hash that is not in the inventory. */
    void swapInUnlisted(String hash, PendingCommit commit) {
        commit.rename(prefix + hash, hash, Reads.size(store, hash));
    }
}
