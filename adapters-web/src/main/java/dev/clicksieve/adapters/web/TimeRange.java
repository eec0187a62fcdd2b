package dev.clicksieve.adapters.web;

import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/**
 * The click times that the page is about.
 *
 * @param last a span up to the present, such as {@code 1h}, or empty text for the range {@code fixed}
 */
record TimeRange(String last, TimeSpan fixed) {

    private static final String NAMES =
            "latest-day, today, yesterday, this-month, last-month, all, or a span such as 1h or 7d";

    /** Without any parameter, the range is the day of the latest click. */
    static TimeRange of(Query query, ZoneId zone, Instant now, Instant latestClick) {
        if (!(query.get("from") + query.get("to")).isEmpty()) {
            TimeSpan span = new TimeSpan(
                    secondOf(query.get("from"), zone, Long.MIN_VALUE), secondOf(query.get("to"), zone, Long.MAX_VALUE));
            if (span.isEmpty() || !query.get("range").isEmpty()) {
                throw new BadRequest(span.isEmpty() ? "from must be before to" : "range does not go with from or to");
            }
            return new TimeRange("", span);
        }
        Windows days = new Windows(Duration.ofDays(1), zone);
        Windows months = new Windows(Windows.MONTH, zone);
        return switch (query.get("range")) {
            case "", "latest-day" -> window(days, latestClick.getEpochSecond());
            case "today" -> window(days, now.getEpochSecond());
            case "yesterday" -> window(days, days.startOf(now.getEpochSecond()) - 1);
            case "this-month" -> window(months, now.getEpochSecond());
            case "last-month" -> window(months, months.startOf(now.getEpochSecond()) - 1);
            case "all" -> new TimeRange("", TimeSpan.ALL);
            default ->
                Durations.parse(query.get("range"))
                        .map(span -> new TimeRange(query.get("range"), TimeSpan.ALL))
                        .orElseThrow(() -> new BadRequest("range is " + NAMES));
        };
    }

    TimeSpan at(Instant now) {
        return Durations.parse(last)
                .map(span -> TimeSpan.ofMillis(now.minus(span).toEpochMilli(), now.toEpochMilli()))
                .orElse(fixed);
    }

    /** The window times that it means to a rule. Days are those of the rule's own clocks. */
    TimeSpan under(Windowing rule, Instant now) {
        return last.isEmpty() ? rule.inRange(fixed) : rule.windowTimesOf(at(now));
    }

    /** Epoch seconds, without an end that is open. */
    static Map<String, Object> json(TimeSpan span) {
        return Json.object(
                "from",
                Optional.of(span.from()).filter(unused -> span.hasStart()),
                "to",
                Optional.of(span.to()).filter(unused -> span.hasEnd()));
    }

    private static TimeRange window(Windows windows, long second) {
        return new TimeRange("", windows.startingAt(windows.startOf(second)));
    }

    static long secondOf(String text, ZoneId zone, long otherwise) {
        return text.isEmpty()
                ? otherwise
                : TimeReader.ofAnySpelling(zone)
                        .read(text)
                        .orElseThrow(() -> new BadRequest(
                                SafeText.quoted(text) + " is not a time such as 2024-01-31 or 2024-01-31T15:00"))
                        .getEpochSecond();
    }
}
