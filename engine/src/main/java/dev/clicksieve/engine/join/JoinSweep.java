package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinQueue;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Tick;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Goes through a batch in order, and says where each line that waits in one join goes on. */
final class JoinSweep {
    private final Join join;
    private final int index;
    private final WaitingLines waiting;
    private final JoinQueue queue;
    private final BatchClock clock;
    private final PriorityQueue<Event> events = new PriorityQueue<>();

    /** The stays of the lines that this batch has to do with, by their numbers. */
    private final Map<Long, Stay> stays = new LinkedHashMap<>();

    /** The lines whose wait is over, by the number of a possible partner that still waits. */
    private final Map<Long, List<Stay>> keptBy = new HashMap<>();

    private int planned;

    private record Event(Position at, int number, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            int byPosition = at.compareTo(other.at);
            return byPosition != 0 ? byPosition : Integer.compare(number, other.number);
        }
    }

    JoinSweep(Join join, int index, WaitingLines waiting, BatchClock clock) {
        this.join = join;
        this.index = index;
        this.waiting = waiting;
        this.queue = waiting.queue(index);
        this.clock = clock;
    }

    /** Takes in the stored lines that may settle in this batch, and returns them. */
    List<Stay> addStored(List<Tick> ticks) {
        List<Stay> due = queue.dueBy(ticks)
                .filter(line -> clock.settlingOf(line, join.waitSpan(), Position.START) != null)
                .map(this::stayOf)
                .toList();
        due.forEach(stay -> planSettling(stay, Position.START));
        return due;
    }

    /** Takes a line that has to wait. */
    void add(Stay stay) {
        stay.hasWaited = true;
        stays.put(stay.line.number(), stay);
        plan(stay.arrived, () -> {
            waiting.add(stay.line);
            planSettling(stay, stay.arrived);
        });
    }

    /** Takes a line that has waited in an earlier join. */
    void addUpstream(Stay stay) {
        for (HeldLine.LaterKey later : stay.line.line().laterKeys()) {
            if (later.join() == index && !stay.arrived.equals(Position.START)) {
                plan(stay.arrived, () -> waiting.setUpstream(later, stay.line, true));
            }
            if (later.join() == index && stay.left != null) {
                plan(stay.left(), () -> {
                    waiting.setUpstream(later, stay.line, false);
                    keptBy.getOrDefault(stay.line.number(), List.of()).forEach(kept -> planSettling(kept, stay.left()));
                });
            }
        }
    }

    /** Takes a partner that ends the wait of the lines which it fits. The listener is given those lines. */
    void addPartner(Position at, HashedKey key, Partner partner, Consumer<List<WaitingLine>> listener) {
        plan(at, () -> {
            List<WaitingLine> woken = queue.fitting(key, partner);
            woken.forEach(line -> wake(stayOf(line), at, Pairing.of(line.millis(), partner)));
            listener.accept(woken);
        });
    }

    void wake(Stay stay, Position at, Pairing pairing) {
        stay.pairing = pairing;
        release(stay, at.waking(stay.line));
    }

    void run() {
        while (!events.isEmpty()) {
            events.remove().action.run();
        }
    }

    /** Those of all lines that have begun or ceased to wait, among others. */
    Collection<Stay> stays() {
        return stays.values();
    }

    private void planSettling(Stay stay, Position from) {
        Position at = clock.settlingOf(stay.line, join.waitSpan(), from);
        if (at != null) {
            plan(at, () -> settle(stay, at));
        }
    }

    private void settle(Stay stay, Position at) {
        if (stay.left == null) {
            queue.waitingPartnerOf(stay.line)
                    .ifPresentOrElse(
                            partner -> keptBy.computeIfAbsent(partner.number(), unused -> new ArrayList<>())
                                    .add(stay),
                            () -> release(stay, at));
        }
    }

    private void release(Stay stay, Position at) {
        stay.left = at;
        waiting.remove(stay.line);
    }

    private Stay stayOf(WaitingLine line) {
        return stays.computeIfAbsent(line.number(), unused -> Stay.ofStored(line));
    }

    private void plan(Position at, Runnable action) {
        events.add(new Event(at, planned++, action));
    }
}
