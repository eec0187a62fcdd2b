package dev.clicksieve.application.limit;

import dev.clicksieve.domain.limit.KeyedRule;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.List;
import java.util.Map;

/**
 * What one batch has done to the state of the limits.
 *
 * @param windows by the limit's name: the remembered windows that the batch has had clicks in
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

    public LimitChanges withoutEvents() {
        return new LimitChanges(windows, appends, bans, budgets, marks, dayUses, List.of(), tooLate, tooLateTimes);
    }
}
