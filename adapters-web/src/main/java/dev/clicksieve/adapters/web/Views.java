package dev.clicksieve.adapters.web;

import dev.clicksieve.application.query.Ban;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.query.Summary;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/** The JSON that the page is drawn from. Long values are cut, so that no answer grows with what users send. */
final class Views {
    private static final int LONGEST_VALUE = 300;
    private static final int LISTED = 8;

    private Views() {}

    static Map<String, Object> count(Count count, Summary summary) {
        return Json.object(
                "keys", summary.keys(),
                "clicks", summary.totals().stream().mapToLong(Long::longValue).sum(),
                "top", summary.top().stream().map(Views::row).toList(),
                "trend",
                        Optional.of(Json.object(
                                        "windows",
                                        summary.windows(),
                                        "totals",
                                        summary.totals(),
                                        "series",
                                        summary.series()))
                                .filter(unused -> count.isWindowed()));
    }

    static Map<String, Object> shape(Count count) {
        return Json.object(
                "name", count.name(),
                "by", count.by(),
                "window", Optional.of(Durations.format(count.window())).filter(unused -> count.isWindowed()),
                "sum", Optional.of(count.sum()).filter(unused -> count.hasSum()),
                "distinct", Optional.of(count.distinct()).filter(unused -> count.hasDistinct()));
    }

    static Map<String, Object> row(Row row) {
        Map<String, String> key = new LinkedHashMap<>(row.key());
        key.replaceAll((field, value) -> SafeText.excerpt(value, LONGEST_VALUE));
        return row.withKey(key).json();
    }

    /** The latest rejected lines, newest first. */
    static List<Map<String, Object>> rejects(List<Reject> rejects) {
        List<Reject> latest = new ArrayList<>(rejects);
        Collections.reverse(latest);
        return latest.stream().limit(LISTED).map(Reject::json).toList();
    }

    /** The bans that are in force for a click with the clock's time, or that were imposed on old clicks. */
    static Map<String, Object> bans(Pipeline pipeline, Results results) {
        Map<String, Object> byLimit = new LinkedHashMap<>();
        Instant now = Instant.now();
        for (Limit limit : pipeline.limits().stream()
                .filter(it -> it.bans() && !it.observes())
                .toList()) {
            NavigableSet<Ban> latest = new TreeSet<>(Ban.LATEST_FIRST);
            AtomicLong all = new AtomicLong();
            results.forEachBan(limit, ban -> {
                if ((ban.until().isAfter(now) || ban.until().isBefore(ban.imposed())) && latest.add(ban)) {
                    all.incrementAndGet();
                    if (latest.size() > LISTED) {
                        latest.pollLast();
                    }
                }
            });
            byLimit.put(
                    limit.name(),
                    Json.object(
                            "field", limit.banField(),
                            "count", all.get(),
                            "latest",
                                    latest.stream()
                                            .map(ban -> Json.object(
                                                    "value",
                                                    SafeText.excerpt(ban.value(), LONGEST_VALUE),
                                                    "until",
                                                    ban.until()))
                                            .toList()));
        }
        return byLimit;
    }

    static List<Map<String, Object>> batches(Status status) {
        return status.heartbeat().stream()
                .flatMap(heartbeat -> heartbeat.batches().stream())
                .map(batch -> Json.object(
                        "committed", batch.committed(),
                        "lines", batch.lines(),
                        "waiting_ms", batch.waiting(),
                        "sieving_ms", batch.evaluating(),
                        "committing_ms", batch.committing()))
                .toList();
    }
}
