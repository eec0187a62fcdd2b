package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.ValueSearch;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The JSON that the page is drawn from, for one view. A part that is still being read is left without its numbers. */
final class Overview {

    private static final int REJECTS_LISTED = 20;
    private static final Duration WAIT_FOR_A_FIRST_ANSWER = Duration.ofMillis(700);
    private static final Duration WAIT_FOR_A_NEWER_ANSWER = Duration.ofMillis(150);

    private final Job job;
    private final Pipeline pipeline;
    private final PageView view;
    private final Readings readings;

    /** Each fills one part in. They run only after every reading has been started. */
    private final List<Consumer<Instant>> waits = new ArrayList<>();

    Overview(Job job, PageView view, Readings readings) {
        this.job = job;
        this.pipeline = view.pipeline();
        this.view = view;
        this.readings = readings;
    }

    Map<String, Object> json(StatusWatch.Known known) {
        Instant start = Instant.now();
        List<Reject> rejects = new ArrayList<>(known.rejects());
        Collections.reverse(rejects);
        boolean hasRules =
                !pipeline.blacklists().isEmpty() || !pipeline.keyedRules().isEmpty();
        boolean hasEvents = pipeline.limits().stream().anyMatch(Limit::hasEvents);
        Map<String, Object> page = Json.object(
                "range", TimeRange.json(view.range().at(job.clock().instant())),
                "status", known.status().json(),
                "last_heard", known.status().heartbeat().map(Heartbeat::at),
                "failure", known.status().heartbeat().map(Heartbeat::trouble).flatMap(Json::unlessEmpty),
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
                "search", onlyIf(blocksValues(), this::searchOfBlocks),
                "events",
                        onlyIf(
                                hasEvents,
                                () -> filledLater(
                                        Json.object(), new RuleQuestions.Events(view.range(), view.eventsListed()))));
        waits.forEach(wait -> wait.accept(start));
        return page;
    }

    private Map<String, Object> cardOf(CountAsStored stored) {
        Count count = stored.count();
        CountQuestions.Asked asked = view.cardOf(stored);
        Map<String, Object> known = Json.object(
                "name", count.name(),
                "fields", count.by(),
                "by", asked.at(Instant.EPOCH).shown(count).by(),
                "window", onlyIf(count.isWindowed(), () -> Durations.format(count.window())),
                "sum", onlyIf(count.hasSum(), count::sum),
                "distinct", onlyIf(count.hasDistinct(), count::distinct),
                "heading", new RowText(count, true).headingOfLines(),
                "takes", linesOf(count.outcomes(), count.only()),
                "measures",
                        count.namedMeasures().stream()
                                .map(measure -> jsonOf(measure, count))
                                .toList(),
                "question", asked.text(),
                "chosen", view.chosenWindowOf(count).map(window -> chosenOf(stored, window)));
        return filledLater(known, new CountQuestions.Card(asked, view.pageOf(count)));
    }

    private Map<String, Object> chosenOf(CountAsStored stored, TimeSpan window) {
        return filledLater(
                Json.object("span", TimeRange.json(window)), new CountQuestions.Chosen(view.windowOf(stored, window)));
    }

    private Map<String, Object> budgetOf(Limit budget) {
        return filledLater(
                Json.object("fields", budget.by(), "sum", budget.sum(), "observes", budget.observes()),
                view.budgetsOf(budget));
    }

    private Map<String, Object> bansOf(Limit limit) {
        return filledLater(
                Json.object("field", limit.ban().field(), "cause", ValueSearch.causeOf(limit)),
                new RuleQuestions.Bans(limit, view.query().get("ban")));
    }

    private boolean blocksValues() {
        return pipeline.limits().stream().anyMatch(Limit::bans)
                || !pipeline.blacklists().stream().allMatch(Blacklist::blocksByConditions);
    }

    private Map<String, Object> searchOfBlocks() {
        String value = FieldValues.normalize(view.query().get("ban"));
        return value.isEmpty()
                ? Map.of()
                : filledLater(Json.object("value", value), new RuleQuestions.Search(job, value));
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

    /** It says what the measure is of: the field of a sum or a distinct count, or the two measures of a ratio. */
    private static Map<String, Object> jsonOf(Measure measure, Count count) {
        if (measure instanceof Measure.Ratio ratio) {
            return Json.object(
                    "name", ratio.name(), "kind", "ratio", "of", List.of(ratio.numerator(), ratio.denominator()));
        }
        Measure.Aggregated own = (Measure.Aggregated) measure;
        String kind = own.aggregate() instanceof Aggregate.Distinct
                ? "distinct"
                : own.aggregate() instanceof Aggregate.Sum ? "sum" : "lines";
        List<Only> only =
                Stream.concat(count.only().stream(), own.only().stream()).toList();
        return Json.object(
                "name", own.name(),
                "kind", kind,
                "of", List.of(own.aggregate().field()),
                "takes", linesOf(count.outcomesOf(own), only));
    }

    private static Map<String, Object> linesOf(List<Outcome> outcomes, List<Only> only) {
        return Json.object(
                "outcomes",
                        outcomes.stream()
                                .map(outcome -> outcome.name().toLowerCase(Locale.ROOT))
                                .toList(),
                "only", only.stream().map(Only::toString).toList());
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
