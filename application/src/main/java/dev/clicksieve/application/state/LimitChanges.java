package dev.clicksieve.application.state;

import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import java.util.List;
import java.util.Map;

/**
 * What one batch has done to the state of one limit.
 *
 * @param keys every key that the batch has used in a window that is remembered, whether or not its usage has changed
 * @param newBans by the value that is banned
 * @param tooLate how many clicks the limit has rejected because it had forgotten their windows
 */
public record LimitChanges(Limit limit, List<KeyUsage> keys, Map<String, List<BanSpan>> newBans, long tooLate) {
    /** The usage of one key, as it was stored and as the batch leaves it. */
    public record KeyUsage(LimitKey key, Usage before, Usage after) {}
}
