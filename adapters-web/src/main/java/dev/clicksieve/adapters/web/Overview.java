package dev.clicksieve.adapters.web;

import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The JSON that the page is drawn from, for one view. A part that is still being read is left without its numbers. */
final class Overview {

    private static final int REJECTS_LISTED = 20;
    private static final Duration WAIT_FOR_A_FIRST_ANSWER = Duration.ofMillis(700);
    private static final Duration WAIT_FOR_A_NEWER_ANSWER = Duration.ofMillis(150);

    private final Pipeline pipeline;
    private final PageView view;
    private final Readings readings;

    /** Each fills one part in. They run only after every reading has been started. */
    private final List<Consumer<Instant>> waits = new ArrayList<>();

    Overview(PageView view, Readings readings) {
        this.pipeline = view.pipeline();
        this.view = view;
        this.readings = readings;
    }

    Map<String, Object> json(StatusWatch.Known known) {
        Instant now = Instant.now();
        List<Reject> rejects = new ArrayList<>(known.rejects());
        Collections.reverse(rejects);
        boolean hasRules =
                !pipeline.blacklists().isEmpty() || !pipeline.keyedRules().isEmpty();
        boolean hasEvents = pipeline.limits().stream().anyMatch(Limit::hasEvents);
        Map<String, Object> page = Json.object(
                "range", TimeRange.json(view.range().at(now)),
                "status", known.status().json(),
                "conditions",
                        pipeline.only().stream()
                                .map(only -> Json.object("field", only.field(), "text", only.toString()))
                                .toList(),
                "inputs", pipeline.inputs().stream().map(Input::name).toList(),
                "batches", batchesOf(known.status()),
                "rejects",
                        rejects.stream().limit(REJECTS_LISTED).map(Reject::json).toList(),
                "counts",
                        PageView.countsOf(pipeline, view.rules())
                                .map(this::cardOf)
                                .toList(),
                "blocked", onlyIf(hasRules, () -> filledLater(Json.object(), new RuleQuestions.Blocked(view.range()))),
                "budgets", byLimit(Limit::isBudget, this::budgetOf),
                "bans", byLimit(limit -> limit.bans() && !limit.observes(), this::bansOf),
                "events", onlyIf(hasEvents, () -> filledLater(Json.object(), new RuleQuestions.Events(view.range()))));
        waits.forEach(wait -> wait.accept(now));
        return page;
    }

    private Map<String, Object> cardOf(CountAsStored stored) {
        Count count = stored.count();
        CountQuestions.Asked asked = view.cardOf(stored);
        Map<String, Object> known = Json.object(
                "name", count.name(),
                "by", count.by(),
                "window", onlyIf(count.isWindowed(), () -> Durations.format(count.window())),
                "sum", onlyIf(count.hasSum(), count::sum),
                "distinct", onlyIf(count.hasDistinct(), count::distinct),
                "heading", new RowText(count, true).headingOfLines(),
                "measures", count.namedMeasures().stream().map(Overview::jsonOf).toList(),
                "question", asked.text(),
                "chosen", view.chosenWindowOf(count).map(window -> chosenOf(stored, window)));
        return filledLater(known, new CountQuestions.Card(asked));
    }

    private Map<String, Object> chosenOf(CountAsStored stored, TimeSpan window) {
        return filledLater(
                Json.object("span", TimeRange.json(window)), new CountQuestions.Chosen(view.windowOf(stored, window)));
    }

    private Map<String, Object> budgetOf(Limit budget) {
        return filledLater(Json.object("sum", budget.sum(), "observes", budget.observes()), view.budgetsOf(budget));
    }

    private Map<String, Object> bansOf(Limit limit) {
        String cause =
                limit.reasonFor(Decision.Kind.OVER_LIMIT, field -> field) + " by " + String.join(" and ", limit.by());
        return filledLater(
                Json.object("field", limit.ban().field(), "cause", cause),
                new RuleQuestions.Bans(limit, view.query().get("ban")));
    }

    private Map<String, Object> byLimit(Predicate<Limit> isShown, Function<Limit, Map<String, Object>> part) {
        Map<String, Object> parts = new LinkedHashMap<>();
        pipeline.limits().stream().filter(isShown).forEach(limit -> parts.put(limit.name(), part.apply(limit)));
        return parts;
    }

    /** Starts a reading, whose answer is added to the part once it has been waited for. */
    private Map<String, Object> filledLater(Map<String, Object> part, Readings.Question question) {
        SharedReading<Map<String, Object>> reading = readings.ask(question);
        waits.add(start -> reading.by(
                        start.plus(reading.hasResult() ? WAIT_FOR_A_NEWER_ANSWER : WAIT_FOR_A_FIRST_ANSWER))
                .ifPresent(taken -> {
                    part.put("age_seconds", taken.ageInSeconds());
                    part.putAll(taken.result().getOrElseGet(cause -> Map.of("error", cause)));
                }));
        return part;
    }

    /** What is empty is left out of the JSON. */
    private static Optional<Object> onlyIf(boolean isShown, Supplier<Object> value) {
        return isShown ? Optional.of(value.get()) : Optional.empty();
    }

    private static Map<String, Object> jsonOf(Measure measure) {
        String kind = "ratio";
        if (measure instanceof Measure.Aggregated aggregated) {
            kind = aggregated.aggregate() instanceof Aggregate.Distinct
                    ? "distinct"
                    : aggregated.aggregate() instanceof Aggregate.Sum ? "sum" : "lines";
        }
        return Json.object("name", measure.name(), "kind", kind);
    }

    private static List<Map<String, Object>> batchesOf(Status status) {
        return status.heartbeat().stream()
                .flatMap(heartbeat -> heartbeat.throughput().batches().stream())
                .map(batch -> Json.object(
                        "committed", batch.committed(),
                        "lines", batch.lines(),
                        "waiting_ms", batch.waiting(),
                        "sieving_ms", batch.evaluating(),
                        "committing_ms", batch.committing()))
                .toList();
    }
}
