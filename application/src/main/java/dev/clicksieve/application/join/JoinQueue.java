package dev.clicksieve.application.join;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Tick;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The lines that wait in one join, and those that wait in earlier joins and may be their partners. */
public final class JoinQueue {
    private static final Comparator<Entry> BY_KEY = Comparator.comparingLong(Entry::high)
            .thenComparingLong(Entry::low)
            .thenComparingLong(Entry::millis)
            .thenComparingLong(Entry::number);

    private final Join join;
    private final NavigableMap<Entry, WaitingLine> byKey = new TreeMap<>(BY_KEY);
    private final NavigableMap<Entry, WaitingLine> upstream = new TreeMap<>(BY_KEY);
    private final NavigableSet<WaitingLine> byTime =
            new TreeSet<>(Comparator.comparingLong(WaitingLine::millis).thenComparingLong(WaitingLine::number));
    private final NavigableSet<WaitingLine> byWait =
            new TreeSet<>(Comparator.comparingLong(WaitingLine::waitsFrom).thenComparingLong(WaitingLine::number));

    private record Entry(long high, long low, long millis, long number) {
        Entry(HashedKey key, long millis, long number) {
            this(key.high(), key.low(), millis, number);
        }
    }

    JoinQueue(Join join) {
        this.join = join;
    }

    /** The lines of a key that this partner fits. */
    public List<WaitingLine> fitting(HashedKey key, Partner partner) {
        long earliest = partner.millis() - join.ahead().toMillis();
        return between(byKey, key, earliest, partner.millis() + join.within().toMillis()).values().stream()
                .filter(line -> line.seeker().fits(join, partner))
                .toList();
    }

    /** The latest of a line's possible partners that are themselves waiting. */
    public Optional<WaitingLine> waitingPartnerOf(WaitingLine line) {
        return Stream.of(line.line().key(), HeldLine.NO_KEY)
                .map(key -> between(upstream, key, join.earliestFor(line.millis()), join.latestFor(line.millis())))
                .filter(partners -> !partners.isEmpty())
                .map(partners -> partners.lastEntry().getValue())
                .findFirst();
    }

    /** The lines whose wait is over on the clock at any of these ticks, whatever the logs say. */
    public Stream<WaitingLine> dueBy(List<Tick> ticks) {
        long passed = ticks.stream()
                .mapToLong(tick -> tick.passedAt(tick.now() + 1))
                .max()
                .orElse(Long.MIN_VALUE);
        long wait = join.waitSpan().toMillis();
        return ticks.stream().anyMatch(Tick::drains)
                ? byTime.stream().takeWhile(line -> line.millis() + wait < passed)
                : byWait.stream().takeWhile(line -> line.waitsFrom() + wait < passed);
    }

    public JoinStatus.Waits waits() {
        return byTime.isEmpty()
                ? JoinStatus.Waits.NONE
                : new JoinStatus.Waits(
                        byTime.size(), byWait.first().readAt(), byTime.first().millis());
    }

    void set(WaitingLine line, boolean isWaiting) {
        set(byKey, line.line().key(), line, isWaiting);
        for (Set<WaitingLine> index : List.of(byTime, byWait)) {
            var unused = isWaiting ? index.add(line) : index.remove(line);
        }
    }

    void setUpstream(HashedKey key, WaitingLine line, boolean isWaiting) {
        set(upstream, key, line, isWaiting);
    }

    private static void set(Map<Entry, WaitingLine> index, HashedKey key, WaitingLine line, boolean isWaiting) {
        index.compute(new Entry(key, line.millis(), line.number()), (entry, before) -> isWaiting ? line : null);
    }

    private static NavigableMap<Entry, WaitingLine> between(
            NavigableMap<Entry, WaitingLine> index, HashedKey key, long earliest, long latest) {
        return index.subMap(
                new Entry(key, earliest, Long.MIN_VALUE), true, new Entry(key, latest, Long.MAX_VALUE), true);
    }
}
