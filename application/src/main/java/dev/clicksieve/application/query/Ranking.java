package dev.clicksieve.application.query;

import dev.clicksieve.application.books.Hashes;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Dictionary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** Adds up each key's clicks over some windows, and picks the keys with the most. */
final class Ranking {
    record Ranked(String field, long clicks) {}

    private static final Comparator<Ranked> BEST_FIRST =
            Comparator.comparingLong(Ranked::clicks).reversed().thenComparing(Ranked::field);

    private final Count count;
    private final Dictionary fields = new Dictionary();
    private long[] clicks = new long[16];

    Ranking(Count count) {
        this.count = count;
    }

    int size() {
        return fields.size();
    }

    /** Returns how many clicks the window has. */
    long addWindow(Store store, long start) {
        BitSet seen = new BitSet(); // A scan may visit a field twice.
        AtomicLong total = new AtomicLong();
        store.scan(Hashes.clicks(count, start), (field, value) -> {
            int id = fields.add(field, 0, field.length);
            if (id == clicks.length) {
                clicks = Arrays.copyOf(clicks, id * 2);
            }
            if (!seen.get(id)) {
                seen.set(id);
                clicks[id] += Values.number(value);
                total.addAndGet(Values.number(value));
            }
        });
        return total.get();
    }

    /** The best so many of each value of one {@code by} field, or of all if that is empty. */
    List<Ranked> top(int most, String per) {
        int groupField = per.isEmpty() ? -1 : Case.indexOf(count.by(), per);
        if (groupField < 0 && !per.isEmpty()) {
            throw new IllegalArgumentException("count " + count.name() + " is not by " + per);
        }
        Map<String, PriorityQueue<Ranked>> groups = new TreeMap<>();
        for (int id = 0; id < fields.size(); id++) {
            Ranked row = new Ranked(fields.string(id), clicks[id]);
            String group = groupField < 0 ? "" : Values.key(count, row.field()).get(groupField);
            PriorityQueue<Ranked> best =
                    groups.computeIfAbsent(group, unused -> new PriorityQueue<>(BEST_FIRST.reversed()));
            best.add(row);
            if (best.size() > most) {
                best.remove();
            }
        }
        return groups.values().stream()
                .flatMap(best -> best.stream().sorted(BEST_FIRST))
                .toList();
    }
}
