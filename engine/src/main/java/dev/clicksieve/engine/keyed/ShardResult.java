package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.DayUse;
import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.NewBan;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one group of limits has decided in one shard, and what that adds to the commit. A click is named by its part and
 * its number there.
 */
public final class ShardResult implements Serializable {
    private static final int DECISION_BYTES = 2 * Integer.BYTES + 1 + Long.BYTES;

    final List<LimitSnapshot.Append> appends = new ArrayList<>();
    final List<NewBan> bans = new ArrayList<>();
    final List<BudgetUse> budgets = new ArrayList<>();
    final List<KeyedMark> marks = new ArrayList<>();
    final List<DayUse> dayUses = new ArrayList<>();

    /** The times of the clicks that were too late. */
    final List<TimeSpan> tooLateTimes = new ArrayList<>();

    /** One click may have several budgets warn. */
    final Map<ClickPlace, List<LimitEvent>> events = new HashMap<>();

    /** The clicks that were stopped or observed. */
    private byte[] decisions = new byte[0];

    private int length;

    void addEvent(ClickPlace click, LimitEvent event) {
        events.computeIfAbsent(click, unused -> new ArrayList<>()).add(event);
    }

    void addDecision(int part, int click, Decision decision) {
        if (length == decisions.length) {
            decisions = Arrays.copyOf(decisions, (length / DECISION_BYTES * 3 / 2 + 16) * DECISION_BYTES);
        }
        ByteBuffer.wrap(decisions, length, DECISION_BYTES)
                .putInt(part)
                .putInt(click)
                .put(LimitDecisions.codeOf(decision))
                .putLong(decision.observers());
        length += DECISION_BYTES;
    }

    /** How many fields it adds to the commit beside the change logs. */
    long records() {
        return (long) bans.size() + budgets.size() + marks.size() + dayUses.size() + events.size();
    }

    void copyDecisionsTo(List<LimitDecisions> parts) {
        for (ByteBuffer in = ByteBuffer.wrap(decisions, 0, length); in.hasRemaining(); ) {
            parts.get(in.getInt()).add(in.getInt(), LimitDecisions.decisionOf(in.get(), in.getLong()));
        }
    }
}
