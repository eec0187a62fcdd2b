package dev.clicksieve.storage.hashes;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many fields each of a run's hashes has, as of the last commit. A hash that was evicted or deleted would otherwise
 * be taken for an empty one, and its counts would start again from zero.
 */
public record Inventory(Pipeline pipeline, Store store) {

    /** Hashes that are checked in another way, or whose loss changes no number. */
    private static final Set<String> UNLISTED = Set.of(
            HashNames.HEAD,
            HashNames.INVENTORY,
            HashNames.RUN,
            HashNames.LAUNCH,
            HashNames.WARNINGS,
            HashNames.EVIDENCE,
            HashNames.EVENTS,
            HashNames.REJECTS,
            HashNames.RECOUNTS,
            HashNames.PUBLISHING,
            HashNames.LINE_NUMBERS);

    /** Looks for damage on behalf of a reader, which does not own the pipeline. */
    public static Optional<Damage> check(Pipeline pipeline, Store store, List<String> hashes) {
        try {
            return Head.read(store)
                    .filter(head -> store.canLoseHashes())
                    .flatMap(head -> new Inventory(pipeline, new ConsistentReads(store, head))
                            .damageAmong(hashes)
                            .findFirst());
        } catch (HeadMoved e) {
            // A run is committing, and checks the hashes itself.
            return Optional.empty();
        }
    }

    /** The names of all hashes, and of those that have vanished but are still in the inventory. */
    public static Set<String> everyName(Store store) {
        Set<String> names = new HashSet<>(store.hashes());
        names.addAll(Reads.scan(store, HashNames.INVENTORY).keySet());
        return names;
    }

    /** The hashes that the pipeline reads whatever a batch holds. */
    public static List<String> alwaysRead(Pipeline pipeline) {
        List<String> hashes = new ArrayList<>(List.of(
                HashNames.POSITION, HashNames.LEDGER, HashNames.DEFINITIONS, HashNames.EXTENTS, HashNames.SHARDING));
        for (Count count : pipeline.counts()) {
            hashes.addAll(
                    count.isWindowed()
                            ? List.of(HashNames.windows(count), HashNames.deletedWindows(count))
                            : HashNames.allTotals(count, Count.ALL_TIME));
        }
        for (Join join : pipeline.joins()) {
            Collections.addAll(
                    hashes,
                    HashNames.JOINS,
                    HashNames.WAITING,
                    HashNames.windows(join),
                    HashNames.forgottenWindows(join));
        }
        for (Limit limit : pipeline.limits()) {
            Collections.addAll(hashes, HashNames.windows(limit), HashNames.forgottenWindows(limit));
            Collections.addAll(hashes, HashNames.bans(limit), HashNames.banLogs(limit));
        }
        return hashes;
    }

    /**
     * Adds the new sizes to some changes, after checking every hash that they write to without dropping it first.
     *
     * @param newFields how many fields the changes add, for the hashes whose writer knows that
     */
    void record(Changes changes, Map<String, Long> newFields) {
        Set<String> written = new LinkedHashSet<>(changes.puts().keySet());
        written.addAll(changes.removals().keySet());
        written.addAll(changes.renames().values());
        written.removeIf(hash -> !isListed(hash));
        Map<String, Long> growth = new HashMap<>(newFields);
        growth.putAll(growthOf(Sets.difference(written, newFields.keySet()), changes));
        List<String> checked = Stream.concat(written.stream(), alwaysRead(pipeline).stream())
                .filter(hash -> !changes.drops().contains(hash))
                .distinct()
                .toList();
        List<Long> before = sizesOf(checked, store);
        damageAmong(checked, before).forEach(Damage::refuse);
        changes.drops().stream().filter(Inventory::isListed).forEach(hash -> changes.remove(HashNames.INVENTORY, hash));
        Iterator<Long> sizes = before.iterator();
        for (String hash : written) {
            long size = changes.drops().contains(hash) ? 0 : sizes.next();
            long added = growth.getOrDefault(hash, 0L);
            if (added != 0) {
                put(changes, hash, size + added);
            }
        }
    }

    /** The sizes that the last commit left. */
    public static List<Long> sizesOf(List<String> hashes, Store store) {
        return Lists.partition(hashes, Reads.MOST_HASHES).stream()
                .flatMap(page -> Reads.values(store, HashNames.INVENTORY, page).stream())
                .map(Values::number)
                .toList();
    }

    /**
     * The hashes in the inventory, less those of counts and limits that the pipeline no longer has. The position comes
     * first, as its loss matters most.
     */
    public List<String> hashes() {
        Set<String> names = new HashSet<>();
        pipeline.counts().forEach(count -> names.add(count.name()));
        pipeline.keyedRules().forEach(rule -> names.add(rule.stateName()));
        Set<String> hashes = new HashSet<>(alwaysRead(pipeline));
        hashes.addAll(Reads.scan(store, HashNames.INVENTORY).keySet());
        hashes.removeIf(hash -> !HashNames.ownerOf(hash).map(names::contains).orElse(true));
        return Stream.concat(Stream.of(HashNames.POSITION), hashes.stream())
                .distinct()
                .toList();
    }

    public Stream<Damage> damageAmong(List<String> hashes) {
        return damageAmong(hashes, sizesOf(hashes, store));
    }

    private Stream<Damage> damageAmong(List<String> hashes, List<Long> expected) {
        List<Long> found = store.canLoseHashes() ? Reads.sizes(store, hashes) : expected;
        return IntStream.range(0, hashes.size())
                .filter(i -> !found.get(i).equals(expected.get(i)))
                .mapToObj(i -> describe(hashes.get(i), expected.get(i), found.get(i)));
    }

    /**
     * Replaces the inventory with the sizes that the hashes have now. It takes several writes, none of which moves the
     * head.
     */
    public void rebuild(Head head) {
        List<String> hashes =
                store.hashes().stream().filter(Inventory::isListed).toList();
        apply(head.guard().drop(HashNames.INVENTORY));
        for (List<String> page : Lists.partition(hashes, Reads.MOST_HASHES)) {
            Changes changes = head.guard();
            Iterator<Long> sizes = store.sizes(page).iterator();
            page.forEach(hash -> put(changes, hash, sizes.next()));
            apply(changes);
        }
    }

    private void apply(Changes changes) {
        if (!store.apply(changes.evenIfFull())) {
            throw new HeadMoved();
        }
    }

    private Damage describe(String hash, long expected, long found) {
        String left = SafeText.number(expected);
        if (found == 0) {
            return damageOf(hash, "has vanished from the store, with its " + left + " fields");
        }
        return store.has(HashNames.INVENTORY)
                ? damageOf(hash, "has " + SafeText.number(found) + " fields, but the last commit left " + left)
                : damageOf(HashNames.INVENTORY, "has vanished from the store");
    }

    private Damage damageOf(String hash, String finding) {
        return new Damage(hash, "the key " + hash + " of pipeline " + pipeline.name() + " " + finding);
    }

    /** Looks up which of the fields that the changes name exist already. */
    private Map<String, Long> growthOf(Set<String> hashes, Changes changes) {
        Map<String, Long> growth = new HashMap<>();
        List<Store.Fields> wanted = new ArrayList<>();
        for (String hash : hashes) {
            Set<byte[]> fields = new TreeSet<>(Arrays::compare);
            Lists.partition(changes.puts().getOrDefault(hash, List.of()), 2).forEach(pair -> fields.add(pair.get(0)));
            growth.put(hash, (long) fields.size());
            fields.addAll(changes.removals().getOrDefault(hash, List.of()));
            wanted.add(new Store.Fields(hash, changes.drops().contains(hash) ? List.of() : List.copyOf(fields)));
        }
        Iterator<List<byte[]>> before = store.get(wanted).iterator();
        for (String hash : hashes) {
            long existing =
                    before.next().stream().filter(value -> value.length > 0).count();
            growth.merge(hash, -existing, Long::sum);
        }
        return growth;
    }

    private static void put(Changes changes, String hash, long size) {
        if (size == 0) {
            changes.remove(HashNames.INVENTORY, hash);
        } else {
            changes.put(HashNames.INVENTORY, hash, size);
        }
    }

    private static boolean isListed(String hash) {
        return HashNames.isResult(hash)
                && !UNLISTED.contains(hash)
                && !HashNames.isOfARecount(hash)
                && Changes.asUserKey(hash).isEmpty();
    }
}
