package dev.clicksieve.application.query;

import java.util.List;

/**
 * The top rows of a count and their trend, as the dashboard shows them.
 *
 * @param keys how many there are in the windows looked at
 * @param top the rows with the most clicks, over all those windows
 * @param windows their starts in epoch seconds, oldest first; none for a count without windows
 * @param totals the clicks of all keys in each window, or in all time
 * @param series the clicks of each top row in each window
 */
public record Summary(long keys, List<Row> top, List<Long> windows, List<Long> totals, List<List<Long>> series) {}
