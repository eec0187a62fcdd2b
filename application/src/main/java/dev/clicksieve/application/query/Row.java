package dev.clicksieve.application.query;

import dev.clicksieve.domain.text.Json;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;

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
    /** As {@code show --format json} prints it. */
    public Map<String, Object> json() {
        return Json.object(
                "window", window.map(DateTimeFormatter.ISO_OFFSET_DATE_TIME::format),
                "key", key,
                "clicks", clicks,
                "sum", sum.map(BigDecimal::toPlainString),
                "distinct", distinct);
    }
}
