package dev.clicksieve.storage.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Adds up each key's clicks over some windows, in bounded memory. A field that a scan repeats counts once. */
final class KeyTotals {
    /** One key's clicks in the windows from {@code first} to {@code last}, with {@code inFirst} in the first. */
    private record Subtotal(String field, long clicks, int first, long inFirst, int last) {}

    /** How many keys were found, and their clicks in each window. */
    record Scan(long keys, List<Long> clicksByWindow) {}

    private static final Comparator<Subtotal> BY_KEY = Comparator.comparing(Subtotal::field)
            .thenComparingInt(Subtotal::first)
            .thenComparingInt(Subtotal::last);

    private final TotalsReader reader;
    private final List<Long> starts;
    private final long[] byWindow;

    KeyTotals(TotalsReader reader, List<Long> starts) {
        this.reader = reader;
        this.starts = starts;
        this.byWindow = new long[starts.size()];
    }

    /** Gives the total of each key that is wanted to the visitor once. It can be called once. */
    Scan forEachPage(KeyFilter filter, Consumer<List<Ranking.Ranked>> visitor) {
        long keys = 0;
        try (DiskSort<Subtotal> sort = new DiskSort<>(Subtotal.class, BY_KEY, total -> total.field.length())) {
            IntStream.range(0, starts.size()).forEach(window -> scan(window, filter, sort));
            for (PeekingIterator<Subtotal> sorted = Iterators.peekingIterator(sort.sorted()); sorted.hasNext(); ) {
                List<Ranking.Ranked> page = nextPage(sorted);
                keys += page.size();
                visitor.accept(page);
            }
        }
        return new Scan(keys, Arrays.stream(byWindow).boxed().toList());
    }

    private void scan(int window, KeyFilter filter, DiskSort<Subtotal> sort) {
        filter.scan(
                reader.store(), HashNames.clicks(reader.count(), starts.get(window)), reader.pace(), (key, value) -> {
                    long clicks = Values.number(value);
                    byWindow[window] += clicks;
                    sort.merge(key, new Subtotal(key, clicks, window, clicks, window), this::joined);
                });
    }

    private List<Ranking.Ranked> nextPage(PeekingIterator<Subtotal> sorted) {
        List<Ranking.Ranked> page = new ArrayList<>();
        while (sorted.hasNext() && page.size() < TotalsReader.KEYS_PER_READ) {
            reader.pace().run();
            Subtotal total = requireNonNull(sorted.next());
            while (sorted.hasNext() && requireNonNull(sorted.peek()).field.equals(total.field)) {
                total = joined(total, requireNonNull(sorted.next()));
            }
            page.add(new Ranking.Ranked("", total.field, total.clicks, null, List.of()));
        }
        return page;
    }

    private Subtotal joined(Subtotal earlier, Subtotal later) {
        long repeated = earlier.last == later.first ? later.inFirst : 0;
        byWindow[later.first] -= repeated;
        long clicks = earlier.clicks + later.clicks - repeated;
        return new Subtotal(earlier.field, clicks, earlier.first, earlier.inFirst, later.last);
    }
}
