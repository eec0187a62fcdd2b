package dev.clicksieve.application.limit;

import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one batch has done to the state of the limits and joins.
 *
 * @param windows by the rule's name: the remembered windows that the batch has had clicks in
 * @param events in log order
 * @param tooLate the rules that have rejected a click because they had forgotten its window
 * @param tooLateTimes the times of those clicks
 */
public record LimitChanges(
        Map<String, List<Long>> windows,
        List<LimitSnapshot.Append> appends,
        List<NewBan> bans,
        List<BudgetUse> budgets,
        List<KeyedMark> marks,
        List<DayUse> dayUses,
        List<LimitEvent> events,
        List<KeyedRule> tooLate,
        TimeSpans tooLateTimes) {
    public static final LimitChanges NONE = new LimitChanges(
            Map.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), TimeSpans.NONE);

    /** Adds what the joins of the same batch have done to their partners. */
    public LimitChanges with(
            KeyedRule join, List<Long> itsWindows, List<LimitSnapshot.Append> itsAppends, TimeSpans itsTooLateTimes) {
        Map<String, List<Long>> all = new HashMap<>(windows);
        all.put(join.name(), itsWindows);
        return new LimitChanges(
                all,
                Stream.concat(appends.stream(), itsAppends.stream()).toList(),
                bans,
                budgets,
                marks,
                dayUses,
                events,
                Stream.concat(
                                tooLate.stream(),
                                Stream.of(join)
                                        .filter(unused ->
                                                !itsTooLateTimes.spans().isEmpty()))
                        .toList(),
                tooLateTimes.plus(itsTooLateTimes));
    }

    public LimitChanges withoutEvents() {
        return new LimitChanges(windows, appends, bans, budgets, marks, dayUses, List.of(), tooLate, tooLateTimes);
    }
}
