package dev.clicksieve.storage.state;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The readable copy of what each key of a budget has spent. It lies in the hash of the window's change logs, as the
 * fields {@code use KEY}, so it is swapped and forgotten with them. No decision depends on it. A window with too many
 * keys for that still has its fullest, in one field.
 */
final class StoredBudgets {

    private static final String USE = "use ";
    private static final String FULLEST = "fullest";

    /** One of the fullest keys, as it is stored. */
    record Entry(String key, String spent, String max, String offset) {}

    private StoredBudgets() {}

    static void write(Limit limit, List<BudgetUse> uses, PendingCommit commit) {
        Stream<BudgetUse> own = uses.stream().filter(use -> use.limit().equals(limit.name()));
        own.collect(Collectors.groupingBy(BudgetUse::window)).forEach((window, ofWindow) -> {
            String hash = HashNames.usageLogs(limit, window);
            noteFullest(limit, window, ofWindow, commit);
            if (ofWindow.size() <= BudgetUse.MOST_KEYS && isListed(hash, commit.store())) {
                Map<String, BudgetUse> byField = new LinkedHashMap<>();
                ofWindow.forEach(use -> byField.put(USE + use.key(), use));
                Iterator<byte[]> stored =
                        Reads.values(commit.store(), hash, byField.keySet()).iterator();
                byField.forEach((field, use) -> commit.replace(
                        hash,
                        Values.of(field),
                        stored.next(),
                        Values.of(use.spent() + " " + use.max() + (use.offset().isEmpty() ? "" : " " + use.offset()))));
            }
        });
    }

    /** Returns nothing for a window with too many keys. */
    static Optional<List<BudgetUse>> read(Limit limit, long window, Store store) {
        String hash = HashNames.usageLogs(limit, window);
        if (!isListed(hash, store)) {
            return Optional.empty();
        }
        Map<String, BudgetUse> byKey = new HashMap<>();
        store.scan(hash, (field, value) -> {
            if (Values.text(field).startsWith(USE)) {
                String key = Values.text(field).substring(USE.length());
                String[] words = Values.text(value).split(" ", 3);
                byKey.put(
                        key,
                        new BudgetUse(limit.name(), window, key, words[0], words[1], words.length > 2 ? words[2] : ""));
            }
        });
        return Optional.of(List.copyOf(byKey.values()));
    }

    static List<BudgetUse> fullest(Limit limit, long window, Store store) {
        return usesIn(Reads.value(store, HashNames.usageLogs(limit, window), Values.of(FULLEST)), limit, window);
    }

    /** A spend only rises, so a key that is not among the fullest can only get there with a click of its own. */
    private static void noteFullest(Limit limit, long window, List<BudgetUse> changed, PendingCommit commit) {
        String hash = HashNames.usageLogs(limit, window);
        byte[] stored = Reads.value(commit.store(), hash, Values.of(FULLEST));
        Map<String, BudgetUse> byKey = new HashMap<>();
        Stream.concat(usesIn(stored, limit, window).stream(), changed.stream())
                .forEach(use -> byKey.put(use.key(), use));
        List<Entry> fullest = BudgetUse.fullestOf(byKey.values(), BudgetUse.FULLEST).stream()
                .map(use -> new Entry(use.key(), use.spent(), use.max(), use.offset()))
                .toList();
        commit.replace(hash, Values.of(FULLEST), stored, Values.of(Json.write(fullest)));
    }

    private static List<BudgetUse> usesIn(byte[] stored, Limit limit, long window) {
        return Values.list(stored, Entry.class).stream()
                .map(entry -> new BudgetUse(limit.name(), window, entry.key, entry.spent, entry.max, entry.offset))
                .toList();
    }

    private static boolean isListed(String hash, Store store) {
        return LogAppend.sizesOf(List.of(hash), store).get(0).keys() <= BudgetUse.MOST_KEYS;
    }
}
