package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.DayUse;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The totals of a limit that is for ever, after each has changed by what a recount has changed of some of its days. */
public final class TotalChanges {
    private static final long WINDOW = 0;

    private final Limit limit;
    private final ValueCodec<Usage> codec;
    private final Map<HashedKey, DayUse> differences = new HashMap<>();
    private final Map<HashedKey, byte[]> stored = new HashMap<>();

    /** @param days the span that holds the starts of those days */
    public TotalChanges(Limit limit, TimeSpan days, Store ofRuns, Store recounted) {
        this.limit = limit;
        this.codec = ValueCodec.ofUsage(limit, WINDOW);
        Map<String, DayUse> byKey = new HashMap<>();
        for (DayUse use : usesOn(days, ofRuns)) {
            byKey.merge(
                    use.key(),
                    new DayUse(use.limit(), use.day(), use.key(), use.amount().negate(), use.max()),
                    DayUse::plus);
        }
        usesOn(days, recounted).forEach(use -> byKey.merge(use.key(), use, DayUse::plus));
        byKey.values().removeIf(difference -> difference.amount().signum() == 0);
        Sharding sharding = StoredSharding.read(recounted).sharding();
        KeyHasher hasher = new KeyHasher(sharding, limit);
        byKey.forEach((key, difference) -> {
            byte[] joined = KeyHasher.join(limit.by().size() == 1 ? List.of(key) : Json.readArray(key));
            differences.put(hasher.ofKey(joined, 0, joined.length), difference);
        });
        differences.keySet().stream()
                .collect(Collectors.groupingBy(HashedKey::shard, Collectors.toSet()))
                .forEach((shard, keys) -> stored.putAll(new StoredLimits(ofRuns).search(hash(), shard, keys)));
    }

    /** The new total of each key whose total changes. */
    public List<BudgetUse> totals() {
        List<BudgetUse> totals = new ArrayList<>();
        differences.forEach((key, difference) -> totals.add(new BudgetUse(
                limit.name(), WINDOW, difference.key(), after(key).sum().toPlainString(), difference.max())));
        return totals;
    }

    /** Later recounts then keep the blocks of these keys too, as the runs may spend what this one has freed. */
    public void write(PendingCommit commit, Instant now) {
        if (differences.isEmpty()) {
            return;
        }
        List<LogAppend.Entry> entries = differences.keySet().stream()
                .map(key -> new LogAppend.Entry(hash(), key, codec.write(after(key))))
                .toList();
        LogAppend.writeEntries(entries, key -> !stored.containsKey(key), commit);
        if (limit.isBudget()) {
            StoredBudgets.write(
                    limit, totals().stream().map(BudgetUse::withShortKey).toList(), commit);
        }
        commit.changes().put(HashNames.windows(limit), Values.of(WINDOW), Values.of(now.toEpochMilli()));
        differences.keySet().forEach(key -> StoredBlocks.keepThoseOf(limit, key, commit));
    }

    private Usage.Spend after(HashedKey key) {
        byte[] value = stored.get(key);
        Usage.Spend before = value == null ? Usage.Spend.NONE : (Usage.Spend) codec.read(value);
        return before.plus(requireNonNull(differences.get(key)).amount());
    }

    private Iterable<DayUse> usesOn(TimeSpan days, Store store) {
        return io.vavr.collection.Iterator.ofAll(StoredDayUses.daysOf(limit, store))
                .filter(days::contains)
                .flatMap(day -> StoredDayUses.read(limit, day, store));
    }

    private String hash() {
        return HashNames.usageLogs(limit, WINDOW);
    }
}
