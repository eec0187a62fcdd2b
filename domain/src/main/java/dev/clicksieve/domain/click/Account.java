package dev.clicksieve.domain.click;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Bytes;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps one task's ledger, and tells the feed, if there is one, what became of each line. */
final class Account {
    private static final int EXCERPT_BYTES = 500;

    private final Lines lines;
    private final long[] times;
    private final @Nullable Consumer<Fate> feed;
    private final Map<String, Column> enriched = new LinkedHashMap<>();
    private final Map<String, Long> blocked = new HashMap<>();
    private final Map<String, Long> rejected = new HashMap<>();
    private final Map<String, Long> observed = new HashMap<>();
    private final Map<String, Long> unsummed = new HashMap<>();
    private final Deque<Reject> latestRejects = new ArrayDeque<>();
    private long read;
    private long counted;
    private long skipped;
    private String origin = "";
    private IntFunction<Map<String, String>> ownFields = row -> Map.of();

    Account(Lines lines, long[] times, @Nullable Consumer<Fate> feed) {
        this.lines = lines;
        this.times = times;
        this.feed = feed;
    }

    boolean isWatched() {
        return feed != null;
    }

    void startSlice(String sliceOrigin, IntFunction<Map<String, String>> fieldsOfRow) {
        origin = sliceOrigin;
        ownFields = fieldsOfRow;
        latestRejects.clear();
    }

    void showEnriched(String field, Column column) {
        enriched.put(field, column);
    }

    void read(int records) {
        read += records;
    }

    void counted(int clicks) {
        counted += clicks;
    }

    void skipped(int clicks) {
        skipped += clicks;
    }

    void blocked(String rule, long clicks) {
        blocked.merge(rule, clicks, Long::sum);
    }

    void observed(String rule, long clicks) {
        observed.merge(rule, clicks, Long::sum);
    }

    void unsummed(String count) {
        unsummed.merge(count, 1L, Long::sum);
    }

    void reject(int row, Rejection rejection) {
        rejected.merge(rejection.reason().label(), 1L, Long::sum);
        int start = lines.start(row);
        String excerpt = Bytes.string(lines.text(), start, Math.min(lines.end(row), start + EXCERPT_BYTES));
        if (latestRejects.size() == Reject.KEPT) {
            latestRejects.removeFirst();
        }
        latestRejects.add(
                new Reject(place(row), lines.number(row), rejection.reason().label(), rejection.detail(), excerpt));
        if (feed != null) {
            feed.accept(new Fate.Rejected(place(row), lines.string(row), rejection.reason(), rejection.detail()));
        }
    }

    void tellSkipped(int row, String field) {
        requireNonNull(feed).accept(new Fate.Skipped(place(row), click(row, Map.of()), field));
    }

    void tellBlocked(int row, String rule, String entry) {
        requireNonNull(feed).accept(new Fate.Blocked(place(row), click(row, Map.of()), rule, entry));
    }

    void tellObserved(int row, String rule, String entry) {
        requireNonNull(feed).accept(new Fate.Observed(place(row), click(row, Map.of()), rule, entry));
    }

    void tellCounted(int row) {
        requireNonNull(feed).accept(new Fate.Counted(place(row), click(row, enriched)));
    }

    Ledger ledger() {
        return new Ledger(read, counted, skipped, blocked, rejected, observed, Map.of(), unsummed);
    }

    /** Of the current slice, in line order. */
    List<Reject> latestRejects() {
        return latestRejects.stream()
                .sorted(Comparator.comparingLong(Reject::number))
                .toList();
    }

    private Place place(int row) {
        return new Place(origin, lines.offset(row));
    }

    private Click click(int row, Map<String, Column> added) {
        Map<String, String> fields = ownFields.apply(row);
        added.forEach((field, column) -> fields.put(field, column.string(row)));
        return new Click(fields, Instant.ofEpochMilli(times[row]), lines.string(row));
    }
}
