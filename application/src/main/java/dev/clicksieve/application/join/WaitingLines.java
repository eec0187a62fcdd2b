package dev.clicksieve.application.join;

import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Tick;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * All the lines that wait, on the driver. A batch changes them as it goes, and {@link #rollBack} undoes that unless it
 * was committed. One thread calls at a time.
 */
public final class WaitingLines {
    private final List<JoinQueue> queues;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final Map<Long, WaitingLine> added = new LinkedHashMap<>();
    private final List<WaitingLine> removed = new ArrayList<>();
    private JoinsProgress progress;
    private List<WaitingLine> strays;

    /** @param strays have waited under other joins than these, so they go through the joins anew */
    public WaitingLines(List<Join> joins, JoinsProgress progress, List<WaitingLine> lines, List<WaitingLine> strays) {
        this.queues = joins.stream().map(JoinQueue::new).toList();
        this.progress = progress;
        this.strays = strays;
        for (WaitingLine line : lines) {
            queueOf(line).set(line, true);
            line.line().laterKeys().forEach(later -> queue(later.join()).setUpstream(later.key(), line, true));
        }
    }

    /** As of the last commit. */
    public JoinsProgress progress() {
        return progress;
    }

    public List<WaitingLine> strays() {
        return strays;
    }

    public JoinQueue queue(int join) {
        return queues.get(join);
    }

    /** Whether a batch that reads nothing would settle a line at these ticks. */
    public boolean settlesAny(List<Tick> ticks) {
        rollBack();
        List<Tick> caughtUp = ticks.stream()
                .filter(tick -> tick.logs() == Tick.Logs.CAUGHT_UP)
                .toList();
        return !strays.isEmpty()
                || queues.stream()
                        .anyMatch(queue -> queue.dueBy(caughtUp)
                                .anyMatch(line -> queue.waitingPartnerOf(line).isEmpty()));
    }

    public void add(WaitingLine line) {
        change(isDone -> queueOf(line).set(line, isDone));
        added.put(line.number(), line);
    }

    public void remove(WaitingLine line) {
        change(isDone -> queueOf(line).set(line, !isDone));
        if (added.remove(line.number()) == null) {
            removed.add(line);
        }
    }

    /** Tells a later join that a possible partner has begun or ceased to wait. */
    public void setUpstream(HeldLine.LaterKey later, WaitingLine line, boolean isWaiting) {
        change(isDone -> queue(later.join()).setUpstream(later.key(), line, isWaiting == isDone));
    }

    /** The lines that the batch leaves waiting, and that the store does not have. */
    public List<WaitingLine> added() {
        return List.copyOf(added.values());
    }

    /** The stored lines that go on in the batch. Strays always do. */
    public List<WaitingLine> removed() {
        return Stream.concat(strays.stream(), removed.stream()).toList();
    }

    public void committed(JoinsProgress next) {
        progress = next;
        strays = List.of();
        undo.clear();
        rollBack();
    }

    public void rollBack() {
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
        added.clear();
        removed.clear();
    }

    private JoinQueue queueOf(WaitingLine line) {
        return queue(line.line().join());
    }

    /** The action is given true to make its change, and false to undo it. */
    private void change(Consumer<Boolean> action) {
        action.accept(true);
        undo.push(() -> action.accept(false));
    }
}
