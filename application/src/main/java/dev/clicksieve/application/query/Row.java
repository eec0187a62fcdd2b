package dev.clicksieve.application.query;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.text.Json;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One key of a count, in one window or in several together.
 *
 * @param window its start; empty for a count without windows, and for a total
 * @param key each {@code by} field's value, in order
 * @param distinct an estimate
 */
public record Row(
        Optional<OffsetDateTime> window,
        Map<String, String> key,
        long clicks,
        Optional<BigDecimal> sum,
        Optional<Long> distinct) {
    /** Makes a row from a key's values, and one total for each of the count's measures. */
    public static Row of(Count count, Optional<OffsetDateTime> window, List<String> values, List<Total> totals) {
        Map<String, String> key = new LinkedHashMap<>();
        IntStream.range(0, values.size()).forEach(i -> key.put(count.by().get(i), values.get(i)));
        return new Row(
                window,
                key,
                ((Total.Clicks) totals.get(0)).value(),
                first(totals, Total.Amount.class).map(Total.Amount::value),
                first(totals, Sketch.class).map(Sketch::estimate));
    }

    /** The JSON object that {@code show --format json} prints. */
    public Map<String, Object> json() {
        return Json.object(
                "window", window.map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format),
                "key", key,
                "clicks", clicks,
                "sum", sum.map(BigDecimal::toPlainString),
                "distinct", distinct);
    }

    private static <T> Optional<T> first(List<Total> totals, Class<T> kind) {
        return totals.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
