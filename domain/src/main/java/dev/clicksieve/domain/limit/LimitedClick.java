package dev.clicksieve.domain.limit;

import java.time.Instant;
import java.util.List;

/**
 * A click that has reached the limits, cut down to what they look at.
 *
 * @param offset of the click's line in its origin
 * @param keys one for each limit of the pipeline, as are the demands
 */
public record LimitedClick(long offset, Instant time, List<LimitKey> keys, List<Demand> demands) {}
