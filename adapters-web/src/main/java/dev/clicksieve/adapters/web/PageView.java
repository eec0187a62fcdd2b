package dev.clicksieve.adapters.web;

import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.StoredRules;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one viewer has chosen in the page's URL: the range, the filters, and how each count is shown. */
record PageView(Pipeline pipeline, StoredRules rules, Query query, TimeRange range) {

    private static final String USUAL_TOP = "10";
    private static final String TOP_OF_A_WINDOW = "5";

    private static final int MOST_EVENTS = 1000;

    static PageView of(Pipeline pipeline, Query query, StatusWatch.Known known, Instant now) {
        query.allowing(Stream.concat(
                        Stream.of("range", "from", "to", "where", "ban", "events"),
                        pipeline.counts().stream()
                                .flatMap(count -> Stream.of(
                                                "sort.",
                                                "top.",
                                                "per.",
                                                "window.",
                                                "search.",
                                                "page.",
                                                "by.",
                                                "having.",
                                                "ascending.")
                                        .map(option -> option + count.name())))
                .toList());
        List<String> fields = filterFields(pipeline, known.rules());
        if (query.all("where").stream().anyMatch(filter -> Case.indexOf(fields, fieldOf(filter)) < 0)) {
            throw new BadRequest("where is FIELD=VALUE, with one of the fields " + String.join(", ", fields));
        }
        TimeRange range = TimeRange.of(query, pipeline.zone(), now, known.latestClick());
        return new PageView(pipeline, known.rules(), query, range);
    }

    /** The pipeline's counts, as they are stored. */
    static Stream<CountAsStored> countsOf(Pipeline pipeline, StoredRules rules) {
        return pipeline.counts().stream().flatMap(count -> rules.count(count.name()).stream());
    }

    /** The fields that something on the page can be filtered by. */
    private static List<String> filterFields(Pipeline pipeline, StoredRules rules) {
        return Stream.of(
                        countsOf(pipeline, rules).flatMap(stored -> stored.count().by().stream()),
                        pipeline.limits().stream()
                                .filter(Limit::isBudget)
                                .map(rules::limit)
                                .flatMap(budget -> budget.by().stream()),
                        Stream.of(Fields.RULE))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    CountQuestions.Asked cardOf(CountAsStored stored) {
        Count count = stored.count();
        String top = option("top", count);
        SelectionText whole = windowsOf(stored, range);
        return new CountQuestions.Asked(
                count,
                stored.zone(),
                new SelectionText(
                        top.isEmpty() ? USUAL_TOP : top,
                        option("per", count),
                        whole.last(),
                        whole.from(),
                        whole.to(),
                        true,
                        whole.sort(),
                        whole.where(),
                        query.all("by." + count.name()),
                        query.all("having." + count.name()),
                        query.isSet("ascending." + count.name()),
                        option("search", count)));
    }

    /** The first page is 1. */
    int pageOf(Count count) {
        return number("page." + count.name(), 1, 999_999);
    }

    int eventsListed() {
        return number("events", RuleQuestions.LISTED, MOST_EVENTS);
    }

    /** The window that has been chosen in a count's chart, which is given as {@code FROM/TO}. */
    Optional<TimeSpan> chosenWindowOf(Count count) {
        return Optional.of(option("window", count))
                .filter(text -> !text.isEmpty())
                .map(text -> {
                    List<Long> ends = Stream.of(text.split("/", -1))
                            .map(time -> TimeRange.secondOf(time, pipeline.zone(), 0))
                            .toList();
                    if (ends.size() != 2 || ends.get(0) >= ends.get(1) || !count.isWindowed()) {
                        throw new BadRequest("window." + count.name() + " is FROM/TO, for a count that has windows");
                    }
                    return new TimeSpan(ends.get(0), ends.get(1));
                });
    }

    CountQuestions.Asked windowOf(CountAsStored stored, TimeSpan window) {
        return new CountQuestions.Asked(stored.count(), stored.zone(), windowsOf(stored, new TimeRange("", window)));
    }

    BudgetQuestion budgetsOf(Limit budget) {
        return new BudgetQuestion(
                budget,
                rules.limit(budget),
                pipeline.zone(),
                range,
                rules.limit(budget).by().stream()
                        .map(field -> filtersOn(List.of(field)).stream()
                                .map(filter -> FieldValues.normalize(filter.split("=", 2)[1]))
                                .collect(Collectors.toSet()))
                        .toList());
    }

    /** Asks what {@code show --total} would about the leaders of the whole windows that a range touches. */
    private SelectionText windowsOf(CountAsStored stored, TimeRange times) {
        Count count = stored.count();
        ZoneId zone = stored.zone();
        Windowing windowing = stored.windowing();
        TimeSpan whole =
                count.isWindowed() ? windowing.windows().around(windowing.inRange(times.fixed())) : TimeSpan.ALL;
        String from = whole.startIn(zone).orElse("");
        String to = whole.endIn(zone).orElse("");
        String last = count.isWindowed() ? times.last() : "";
        return new SelectionText(TOP_OF_A_WINDOW, "", last, from, to, true, sortOf(count), filtersOn(count.by()));
    }

    /** A count or budget is filtered only by the fields that it has. */
    private List<String> filtersOn(List<String> fields) {
        return query.all("where").stream()
                .filter(filter -> Case.indexOf(fields, fieldOf(filter)) >= 0)
                .sorted()
                .toList();
    }

    /** The column is always named, because a measure may have taken the name of the clicks. */
    private String sortOf(Count count) {
        return option("sort", count).isEmpty() ? Count.CLICKS : option("sort", count);
    }

    private String option(String name, Count count) {
        return query.get(name + "." + count.name());
    }

    private int number(String name, int usual, int most) {
        String text = query.get(name);
        if (!text.isEmpty() && (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > most)) {
            throw new BadRequest(name + " is a number from 1 to " + most);
        }
        return text.isEmpty() ? usual : Integer.parseInt(text);
    }

    private static String fieldOf(String filter) {
        return filter.substring(0, Math.max(0, filter.indexOf('='))).strip();
    }
}
