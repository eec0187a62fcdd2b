package dev.clicksieve.storage.state;

import dev.clicksieve.application.limit.DayUse;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.stream.Collectors;

/** What the keys of a limit that is for ever have used on each day. A key's field holds the amount and the maximum. */
public final class StoredDayUses {
    private StoredDayUses() {}

    public static NavigableSet<Long> daysOf(Limit limit, Store store) {
        return Reads.windows(store, HashNames.daysWithUses(limit));
    }

    public static Collection<DayUse> read(Limit limit, long day, Store store) {
        Map<String, DayUse> byKey = new HashMap<>();
        store.scan(
                HashNames.dayUses(limit, day),
                (key, value) -> byKey.put(Values.text(key), parse(limit, day, Values.text(key), value)));
        return byKey.values();
    }

    /** Adds those of a batch, which has each key once for each day. */
    static void add(Limit limit, List<DayUse> uses, PendingCommit commit) {
        uses.stream()
                .filter(use -> use.limit().equals(limit.name()))
                .collect(Collectors.groupingBy(DayUse::day))
                .forEach((day, ofDay) -> add(limit, day, ofDay, commit));
    }

    private static void add(Limit limit, long day, List<DayUse> uses, PendingCommit commit) {
        String hash = HashNames.dayUses(limit, day);
        Iterator<byte[]> stored = Reads.values(
                        commit.store(), hash, uses.stream().map(DayUse::key).toList())
                .iterator();
        for (DayUse use : uses) {
            byte[] before = stored.next();
            DayUse sum = before.length == 0
                    ? use
                    : parse(limit, day, use.key(), before).plus(use);
            commit.replace(hash, Values.of(use.key()), before, Values.of(sum.amount() + " " + sum.max()));
        }
        commit.changes().put(HashNames.daysWithUses(limit), Values.of(day), Values.of(1));
    }

    private static DayUse parse(Limit limit, long day, String key, byte[] value) {
        String[] amountAndMax = Values.text(value).split(" ", 2);
        return new DayUse(limit.name(), day, key, new BigDecimal(amountAndMax[0]), amountAndMax[1]);
    }
}
