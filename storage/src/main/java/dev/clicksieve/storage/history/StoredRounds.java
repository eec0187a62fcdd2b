package dev.clicksieve.storage.history;

import static dev.clicksieve.application.order.Round.Numbered.UNRECORDED;

import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The {@link Round} of each commit of a pipeline that has limits or joins, in numbered {@link RoundPage}s. A round's number is that
 * of its page, and in the low bits its index there. An object writes for one head.
 */
public final class StoredRounds {
    private static final int PAGE_BYTES = 4096;

    /** A page also ends after this many seconds of clicks, so that old rounds go in time. */
    private static final long PAGE_SECONDS = 30 * 86_400;

    /** Older pages are deleted, which bounds the record at about 256 MiB. */
    private static final long MOST_PAGES = 65_536;

    private static final int INDEX_BITS = 16;
    private static final String FIRST_PAGE = "first";
    private static final String LAST_PAGE = "last";
    private static final String FUSIONS = "fusions";

    private long page;
    private byte[] stored;
    private List<Round> rounds;

    /**
     * The rounds that {@code recount --reorder} has made one. A run may have added lines to the last of them since, so that
     * one is given again after the fusion. A recount then takes just the lines that it has not had.
     *
     * @param first is {@link Round.Numbered#UNRECORDED} if the lines before the record belong to it
     */
    public record Fusion(long first, long last, Round round) {}

    StoredRounds(Store store) {
        page = lastPageOf(store);
        stored = Reads.value(store, HashNames.ROUNDS, Values.of(page));
        rounds = RoundPage.read(stored);
    }

    void add(Round round, PendingCommit commit) {
        TimeSpan times = rounds.stream()
                .skip(1)
                .map(Round::times)
                .filter(span -> !span.isEmpty())
                .findFirst()
                .orElse(TimeSpan.NONE);
        if (stored.length >= PAGE_BYTES
                || (!times.isEmpty() && endOf(rounds.subList(1, rounds.size())) - times.from() > PAGE_SECONDS)) {
            page++;
            stored = new byte[0];
            rounds = new ArrayList<>();
            commit.replace(
                    HashNames.ROUNDS, Values.of(LAST_PAGE), page == 1 ? stored : Values.of(page - 1), Values.of(page));
        }
        boolean goesOn = !rounds.isEmpty() && rounds.get(rounds.size() - 1).isContinuedBy(round);
        rounds.add(goesOn ? Round.fuse(List.of(rounds.remove(rounds.size() - 1), round)) : round);
        byte[] before = stored;
        stored = RoundPage.write(rounds);
        commit.replace(HashNames.ROUNDS, Values.of(page), before, stored);
    }

    /**
     * The commits that delete the pages which are old or too many. A recount that is running needs them all.
     *
     * @param oldBeforeOf says before which second a round is old, given the end of the newest
     */
    static List<Consumer<PendingCommit>> deletions(Store store, LongUnaryOperator oldBeforeOf) {
        long last = store.has(HashNames.RECOUNT_LOCK) ? 0 : lastPageOf(store);
        long oldBefore = oldBeforeOf.applyAsLong(endOf(read(last, store)));
        List<Long> old = LongStream.range(Reads.number(store, HashNames.ROUNDS, FIRST_PAGE), last)
                .takeWhile(page -> page <= last - MOST_PAGES || endOf(read(page, store)) < oldBefore)
                .boxed()
                .toList();
        return PendingCommit.inPages(old, (pages, commit) -> {
            pages.forEach(page -> commit.removeExisting(HashNames.ROUNDS, Values.of(page)));
            commit.replace(
                    HashNames.ROUNDS,
                    Values.of(FIRST_PAGE),
                    pages.get(0) == 0 ? Store.ABSENT : Values.of(pages.get(0)),
                    Values.of(pages.get(pages.size() - 1) + 1));
        });
    }

    /** The number of a round that is recorded later is at least this. */
    public static long nextNumberIn(Store store) {
        long last = lastPageOf(store);
        return (last << INDEX_BITS) + read(last, store).size();
    }

    public static List<Fusion> fusionsIn(Store store) {
        byte[] json = Reads.value(store, HashNames.ROUNDS, Values.of(FUSIONS));
        return json.length == 0 ? List.of() : Values.list(json, Fusion.class);
    }

    public static void write(List<Fusion> fusions, PendingCommit commit) {
        commit.replace(
                HashNames.ROUNDS,
                Values.of(FUSIONS),
                Reads.value(commit.store(), HashNames.ROUNDS, Values.of(FUSIONS)),
                Values.of(Json.write(fusions)));
    }

    /** The fusions once the rounds with clicks of these times, and all between them, are one. */
    public static List<Fusion> fusing(TimeSpan times, Instant now, Store store) {
        List<Fusion> fusions = new ArrayList<>(fusionsIn(store));
        LongSummaryStatistics touched = new LongSummaryStatistics();
        Optional<Round.Numbered> oldest =
                from(UNRECORDED, fusions, store).headOption().toJavaOptional();
        from(UNRECORDED, fusions, store)
                .filter(next ->
                        times.equals(TimeSpan.ALL) || next.round().times().overlaps(times))
                .forEach(next -> touched.accept(next.number()));
        if (touched.getCount() > 0) {
            long first = touched.getMin() == oldest.orElseThrow().number() ? UNRECORDED : touched.getMin();
            long last = fusions.stream()
                    .filter(fusion -> fusion.first <= touched.getMax())
                    .mapToLong(Fusion::last)
                    .reduce(touched.getMax(), Math::max);
            Round fused = Round.fuse(from(first, fusions, store)
                    .takeWhile(next -> next.number() <= last)
                    .map(Round.Numbered::round));
            fusions.removeIf(fusion -> fusion.first >= first && fusion.last <= last);
            fusions.add(new Fusion(first, last, fused.drainedAt(now.toEpochMilli())));
            fusions.sort(Comparator.comparingLong(Fusion::first));
        }
        return fusions;
    }

    /** The rounds from this number on, with each fusion in the place of its rounds. Pages are read as they are needed. */
    public static io.vavr.collection.Iterator<Round.Numbered> from(long number, List<Fusion> fusions, Store store) {
        long lastPage = lastPageOf(store);
        long start = Math.max(number, Reads.number(store, HashNames.ROUNDS, FIRST_PAGE) << INDEX_BITS);
        List<Iterable<Round.Numbered>> stretches = new ArrayList<>();
        for (Fusion fusion : fusions) {
            if (fusion.last >= start && fusion.first >= number) {
                stretches.add(between(start, fusion.first, store));
                stretches.add(List.of(new Round.Numbered(fusion.first, fusion.round)));
                start = fusion.last;
            }
        }
        stretches.add(between(start, (lastPage + 1) << INDEX_BITS, store));
        return io.vavr.collection.Iterator.concat(stretches);
    }

    private static Iterable<Round.Numbered> between(long from, long to, Store store) {
        return io.vavr.collection.Iterator.rangeClosed(from >> INDEX_BITS, from < to ? (to - 1) >> INDEX_BITS : -1)
                .flatMap(page -> io.vavr.collection.Iterator.ofAll(read(page, store))
                        .zipWithIndex((round, index) -> new Round.Numbered(page << INDEX_BITS | index, round)))
                .filter(next -> next.number() >= from && next.number() < to);
    }

    private static List<Round> read(long page, Store store) {
        return RoundPage.read(Reads.value(store, HashNames.ROUNDS, Values.of(page)));
    }

    private static long endOf(List<Round> rounds) {
        return rounds.stream().mapToLong(round -> round.times().to()).max().orElse(0);
    }

    private static long lastPageOf(Store store) {
        return Reads.number(store, HashNames.ROUNDS, LAST_PAGE);
    }
}
