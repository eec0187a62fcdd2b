package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was billed of one count at one close. It never changes. {@link Statements#visit} gives its rows.
 *
 * @param number from 1
 * @param count has the name, the key, the windows and the columns of that time
 * @param zone the pipeline's
 * @param range the starts of its windows; that of the first statement has no start
 * @param partial the windows of the range that were partial or had expired
 */
@Api
public record Statement(
        int number,
        Count count,
        ZoneId zone,
        TimeSpan range,
        Instant closedAt,
        long rows,
        long corrections,
        List<TimeSpan> partial,
        Basis basis) {

    /**
     * How the pipeline stood at the close.
     *
     * @param lists the version of each list by its name, as with {@code tables}
     * @param rejected the lines since the last statement by their reason, of whichever times they were
     * @param unsummed the lines since the last statement whose value a sum of the count could not add
     */
    public record Basis(
            Map<String, String> lists,
            Map<String, String> tables,
            List<String> notices,
            Map<String, Long> rejected,
            long unsummed) {}

    /** The columns that a total has. A statement keeps only how many distinct values a row had, which cannot be added. */
    public static Count inTotal(Count count) {
        List<String> lost = count.aggregated().stream()
                .filter(measure -> !measure.addsUp())
                .map(Measure::name)
                .toList();
        return count.withOnly(measure -> measure instanceof Measure.Ratio ratio
                ? !lost.contains(ratio.numerator()) && !lost.contains(ratio.denominator())
                : measure.addsUp());
    }

    public Windowing windowing() {
        return count.windowing(zone);
    }

    /** The range's start, written as its windows are. */
    public Optional<String> from() {
        return range.hasStart() ? Optional.of(windowing().textOf(range.from())) : Optional.empty();
    }

    public String to() {
        return windowing().textOf(range.to());
    }

    /** All that {@code statement --format json} prints beside the rows and the corrections. */
    public Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>(Json.object("number", number, "count", count.name()));
        json.put("from", from().orElse(null));
        json.putAll(Json.object(
                "to", to(),
                "closed_at", closedAt,
                "lists", basis.lists,
                "tables", basis.tables,
                "notices", basis.notices,
                "rejected", basis.rejected,
                "unsummed", basis.unsummed,
                "partial",
                        partial.isEmpty()
                                ? Optional.empty()
                                : partial.stream().map(this::jsonOf).toList()));
        return json;
    }

    private Map<String, Object> jsonOf(TimeSpan windows) {
        Optional<String> start = Optional.of(windows)
                .filter(TimeSpan::hasStart)
                .map(all -> windowing().textOf(all.from()));
        return Json.object("from", start, "to", windowing().textOf(windows.to()));
    }
}
