package dev.clicksieve.domain.count;

import java.util.List;

/**
 * What one click adds to one count.
 *
 * @param totals one for each of the count's measures
 * @param isUnsummed whether a sum could not add the click's value, because that is not a number
 */
public record Increment(Cell cell, List<Total> totals, boolean isUnsummed) {}
