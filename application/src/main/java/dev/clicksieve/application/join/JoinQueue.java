package dev.clicksieve.application.join;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Tick;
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
    private final Join join;
    private final NavigableMap<Entry, WaitingLine> byKey = new TreeMap<>();
    private final NavigableMap<Entry, WaitingLine> upstream = new TreeMap<>();
    private final NavigableSet<WaitingLine> byTime =
            new TreeSet<>((one, other) -> compare(one.millis(), other.millis(), one.number(), other.number()));
    private final NavigableSet<WaitingLine> byWait =
            new TreeSet<>((one, other) -> compare(one.waitsFrom(), other.waitsFrom(), one.number(), other.number()));

    private record Entry(long high, long low, long millis, long number) implements Comparable<Entry> {
        Entry(HashedKey key, long millis, long number) {
            this(key.high(), key.low(), millis, number);
        }

        @Override
        public int compareTo(Entry other) {
            int ofKeys = compare(high, other.high, low, other.low);
            return ofKeys != 0 ? ofKeys : compare(millis, other.millis, number, other.number);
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

    /** A chain of comparators takes several times as long, and the driver does this alone for every line that waits. */
    private static int compare(long first, long otherFirst, long second, long otherSecond) {
        return first != otherFirst ? Long.compare(first, otherFirst) : Long.compare(second, otherSecond);
    }
}
