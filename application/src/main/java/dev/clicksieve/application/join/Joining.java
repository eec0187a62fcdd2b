package dev.clicksieve.application.join;

import dev.clicksieve.application.order.RoundTicks;
import java.util.List;

/**
 * What the joins of one batch go by.
 *
 * @param sourceStarts when each source that has {@code start: now} began, in epoch milliseconds
 */
public record Joining(WaitingLines lines, RoundTicks ticks, List<Long> sourceStarts) {}
