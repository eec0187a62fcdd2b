package dev.clicksieve.storage.counts;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.ConsistentReads;
import dev.clicksieve.storage.hashes.Damage;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.HeadMoved;
import dev.clicksieve.storage.hashes.Inventory;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Keeps the user's keys equal to the counts that publish them. A key is taken for ours only while it is recorded as
 * created, has its type, and has no row that its count lacks. Any other key is never written or deleted. A key that has
 * the size that the last commit left is not read here: {@link PublishedKeyAudit} does that.
 */
public record PublishedKeys(Pipeline pipeline, Store store) {

    /**
     * Refuses a key that a commit could not write, or that another program has made. It changes nothing, and works
     * beside a running job.
     */
    public static void verify(Job job, Store store) {
        try {
            Head head = Head.read(store).orElseGet(() -> Head.beforeAnyCommit(""));
            new PublishedKeys(job.pipeline(), new ConsistentReads(store, head))
                    .verify(job.clock().instant());
        } catch (HeadMoved e) {
            // A run is committing, and each of its commits checks the keys that it writes.
        }
    }

    private void verify(Instant now) {
        for (Count count : publishing()) {
            Store.UserKeys keys = store.userKeys()
                    .orElseThrow(() ->
                            new Refusal("count " + count.name() + " has publish, which needs a Redis as the store"));
            long present = count.isWindowed()
                    ? count.windowing(pipeline.zone()).windows().startOf(now.getEpochSecond())
                    : Count.ALL_TIME;
            // Without a hash tag, one window's key may lie in the right Cluster slot by chance.
            Publication publication = count.publication();
            LongStream.of(present, 0).forEach(window -> keys.verify(publication.keyOf(window), publication.type()));
            Set<Long> windows = StoredCount.windowsOf(count.name(), store);
            windows.add(present);
            requireOwnOrAbsent(keysOf(count, windows));
        }
    }

    /** Makes a commit that adds to these windows hold only if their keys are as the last commit left them. */
    void guard(Count count, Collection<Long> windows, Changes changes) {
        List<PublishedKey> keys = keysOf(count, windows);
        Iterator<Long> rows = rowsOf(keys);
        List<PublishedKey> created = new ArrayList<>();
        for (PublishedKey key : keys) {
            long size = rows.next();
            key.claim(size, changes);
            created.addAll(size == 0 ? List.of(key) : List.of());
        }
        requireOwnOrAbsent(created);
    }

    /**
     * Deletes the keys that the pipeline no longer publishes. Those of a count that it lacks stay, as that count does,
     * unless another count is now published under them.
     */
    public void deleteUnwanted(Changes changes) {
        delete(recorded(this::isUnwanted), changes);
    }

    private boolean isUnwanted(PublishedKey key) {
        long window = HashNames.windowOf(key.copyOf()).orElse(Count.ALL_TIME);
        return pipeline.count(key.countName())
                .map(count -> !key.equals(PublishedKey.of(count, window)))
                .orElseGet(() -> publishing().stream().map(Count::publication).anyMatch(to -> to.hasKey(key.key())));
    }

    /** Deletes the copies of the hashes that pass a test. */
    public void deleteCopiesOf(Predicate<String> isDeleted, Changes changes) {
        delete(recorded(key -> isDeleted.test(key.copyOf())), changes);
    }

    void deleteWindows(Count count, Collection<Long> windows, Changes changes) {
        delete(recordsOf(keysOf(count, windows)), changes);
    }

    /** The keys of each published count, from its oldest window to its newest. */
    List<List<PublishedKey>> byCount() {
        return publishing().stream()
                .map(count -> keysOf(count, StoredCount.windowsOf(count.name(), store)))
                .toList();
    }

    /**
     * How many rows a key has, and how many its count has.
     *
     * @param wasCreated is false if no run has filled the key yet, as after {@code publish} was added
     */
    record Size(PublishedKey key, long found, long expected, boolean wasCreated) {}

    /** The sizes of those keys whose windows still exist. It refuses a key of another program. */
    List<Size> measure(List<PublishedKey> keys) {
        new Inventory(pipeline, store).damageAmong(hashesOf(keys)).forEach(Damage::refuse);
        Set<PublishedKey> created = Set.copyOf(recordsOf(keys));
        Iterator<Long> rows = rowsOf(keys);
        Iterator<Long> found = sizesOf(keys);
        List<Size> sizes = keys.stream()
                .map(key -> new Size(key, found.next(), rows.next(), created.contains(key)))
                .filter(size -> size.expected() > 0)
                .toList();
        requireOwnOrAbsent(sizes.stream().map(Size::key).toList());
        return sizes;
    }

    /** Puts the keys that a recount has filled in place of those of the same windows. */
    public void swapIn(Count count, Collection<Long> windows, String hiddenPrefix, Changes changes) {
        List<PublishedKey> keys = keysOf(count, windows);
        requireOwnOrAbsent(keys);
        Iterator<Long> sizes = sizesOf(keys);
        keys.forEach(key -> key.claim(sizes.next(), changes.rename(hiddenPrefix + key.name(), key.name())));
    }

    private void delete(List<PublishedKey> recorded, Changes changes) {
        ownAmong(recorded).forEach(key -> changes.drop(key.name()));
        recorded.forEach(key -> changes.remove(HashNames.PUBLISHED, key.key()));
    }

    private void requireOwnOrAbsent(List<PublishedKey> keys) {
        Set<String> own =
                ownAmong(recordsOf(keys)).stream().map(PublishedKey::key).collect(Collectors.toSet());
        Iterator<Long> sizes = sizesOf(keys);
        for (PublishedKey key : keys) {
            if (sizes.next() != 0 && !own.contains(key.key())) {
                throw key.refusal();
            }
        }
    }

    private List<PublishedKey> ownAmong(List<PublishedKey> recorded) {
        Iterator<Long> rows = rowsOf(recorded);
        Iterator<Long> sizes = sizesOf(recorded);
        return recorded.stream()
                .filter(key -> {
                    long size = sizes.next();
                    long expected = rows.next();
                    return size == expected || (size > 0 && size < expected && !key.hasForeignRow(store));
                })
                .toList();
    }

    private Iterator<Long> sizesOf(List<PublishedKey> keys) {
        Map<PublishedKey, Long> sizes = new HashMap<>();
        for (Publication.Type type : Publication.Type.values()) {
            List<PublishedKey> ofType =
                    keys.stream().filter(key -> key.type() == type).toList();
            for (List<PublishedKey> page : Lists.partition(ofType, Reads.MOST_HASHES)) {
                List<String> names = page.stream().map(PublishedKey::name).toList();
                Iterator<Long> found =
                        store.userKeys().orElseThrow().sizes(names, type).iterator();
                page.forEach(key -> sizes.put(key, found.next()));
            }
        }
        return keys.stream().map(key -> requireNonNull(sizes.get(key))).iterator();
    }

    private Iterator<Long> rowsOf(List<PublishedKey> keys) {
        return Inventory.sizesOf(hashesOf(keys), store).iterator();
    }

    private static List<String> hashesOf(List<PublishedKey> keys) {
        return keys.stream().map(PublishedKey::copyOf).toList();
    }

    private List<PublishedKey> recordsOf(List<PublishedKey> keys) {
        List<String> names = keys.stream().map(PublishedKey::key).toList();
        return Reads.values(store, HashNames.PUBLISHED, names).stream()
                .flatMap(json -> Values.json(json, PublishedKey.class).stream())
                .toList();
    }

    private List<PublishedKey> recorded(Predicate<PublishedKey> isWanted) {
        Set<PublishedKey> keys = new HashSet<>();
        if (store.userKeys().isPresent()) {
            store.scan(HashNames.PUBLISHED, (key, json) -> keys.add(Json.read(Values.text(json), PublishedKey.class)));
        }
        return keys.stream().filter(isWanted).toList();
    }

    private static List<PublishedKey> keysOf(Count count, Collection<Long> windows) {
        return windows.stream()
                .filter(unused -> count.publication().isWanted())
                .map(window -> PublishedKey.of(count, window))
                .toList();
    }

    private List<Count> publishing() {
        return pipeline.counts().stream()
                .filter(count -> count.publication().isWanted())
                .toList();
    }
}
