package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.List;

/**
 * The chosen rows of a count over all the chosen windows, as the dashboard shows them.
 *
 * @param span the whole windows that the range touches
 * @param keys how many rows there are
 * @param top at most {@link #MOST_ROWS}
 * @param total all rows together, under an empty key
 * @param trend oldest first; it is empty for a count without windows, and under {@link Selection#having}, which tests a whole span
 */
@Api
public record Summary(TimeSpan span, long keys, List<Row> top, Row total, List<Point> trend) {

    public static final int MOST_ROWS = 500;

    /**
     * One window, or several neighbours together.
     *
     * @param ofTop the first rows of {@code top}, of which only the column that they were sorted by is filled
     */
    public record Point(TimeSpan span, Row total, List<Row> ofTop) {}
}
