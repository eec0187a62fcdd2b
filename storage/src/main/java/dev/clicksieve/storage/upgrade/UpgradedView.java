package dev.clicksieve.storage.upgrade;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.StoreView;
import dev.clicksieve.storage.history.PartialTimes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Shows a store as if a run had migrated it, for readers and commands. It leaves the store as the release that wrote it
 * can read it.
 */
public record UpgradedView(Store store) implements StoreView {
    @Override
    public Map<String, String> entries(String hash) {
        Map<String, String> fields = store.entries(hash);
        return switch (hash) {
            case HashNames.RUN, HashNames.LAUNCH -> OldHeartbeats.upgrade(fields);
            case HashNames.EXTENTS -> withClickTimes(fields);
            default -> fields;
        };
    }

    @Override
    public void scanFor(String hash, String text, BiConsumer<byte[], byte[]> visitor) {
        store.scanFor(hash, text, visitor);
    }

    /** Format 1 has no inventory, so a loss could not be told. */
    @Override
    public boolean canLoseHashes() {
        return store.canLoseHashes() && Migration.headOfFormat1(store).isEmpty();
    }

    /** A command's commit starts no inventory. Its guard fails if a run migrates the store meanwhile. */
    @Override
    public boolean apply(Changes changes) {
        if (changes.puts().containsKey(HashNames.HEAD)
                && Migration.headOfFormat1(store).isPresent()) {
            changes.puts().remove(HashNames.INVENTORY);
            changes.removals().remove(HashNames.INVENTORY);
        }
        return store.apply(changes);
    }

    private Map<String, String> withClickTimes(Map<String, String> extents) {
        Map<String, String> all = new HashMap<>(extents);
        Migration.headOfFormat1(store).ifPresent(head -> all.put(PartialTimes.ALL_CLICKS, Migration.clicksOf(head)));
        return all;
    }
}
