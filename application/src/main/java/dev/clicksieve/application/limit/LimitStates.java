package dev.clicksieve.application.limit;

import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.List;
import java.util.Optional;

/** Reads what the store knows of single keys, for {@code explain} and the dashboard. It works beside a running job. */
public interface LimitStates {
    /** One page of a complete key's usage. A key whose window has been forgotten has none. */
    Optional<Usage> usageOf(Limit limit, LimitKey key, long page);

    /** One page of the partners of a key. A window that has been forgotten has none. */
    Optional<PartnerPage> partnersOf(Join join, List<String> key, long window, long page);

    List<BanSpan> bansOn(Limit limit, String value);

    /** What each key has spent in one window, or nothing if the window has more than {@link BudgetUse#MOST_KEYS}. */
    Optional<List<BudgetUse>> usesOf(Limit budget, long window);

    /** The {@link BudgetUse#FULLEST} keys of a window of any size, the fullest first. */
    List<BudgetUse> fullestOf(Limit budget, long window);

    /** Spans that hold the start of each window in a range that the limit has forgotten. */
    TimeSpans forgottenIn(Limit limit, TimeSpan range);
}
