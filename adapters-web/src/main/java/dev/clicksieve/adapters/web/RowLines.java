package dev.clicksieve.adapters.web;

import dev.clicksieve.application.lines.LineSearch;
import dev.clicksieve.application.lines.WrittenLine;
import dev.clicksieve.application.lines.WrittenLines;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;

/** The latest lines behind a row of a count, as {@code lines} finds them. */
record RowLines(Pipeline pipeline, Optional<WrittenLines> output) {

    private static final int LISTED = 100;

    private static final String NOT_ONLY_THE_OBSERVED =
            "The output does not say which lines a rule has observed, so these are all the lines with this row's values.";

    private static final Comparator<WrittenLine> LATEST_FIRST = Comparator.comparingLong(WrittenLine::millis)
            .thenComparing(WrittenLine::id)
            .reversed();

    Reply answer(String count, Query query, Results results) {
        query.allowing(List.of("measure", "where", "from", "to"));
        if (pipeline.count(count).isEmpty()) {
            throw new BadRequest(404, "there is no such count");
        }
        WrittenLines written = output.orElseThrow(
                () -> new BadRequest(
                        404,
                        "this pipeline keeps no lines; give it output: {files: out}, and those from then on can be listed here"));
        Either<String, LineSearch> exact = searchOf(count, query.get("measure"), query.all("where"), query);
        boolean isOfTheKey =
                exact.isLeft() && pipeline.count(count).orElseThrow().takes(Outcome.OBSERVED);
        LineSearch search = (isOfTheKey ? searchOf("", "", withoutTheRule(query.all("where")), query) : exact)
                .getOrElseThrow(error -> new BadRequest(error));
        List<WrittenLine> latest = latestOf(search, written);
        List<String> fields = search.fields().stream()
                .filter(field -> saysMore(field, search))
                .toList();
        return Reply.json(
                200,
                Json.object(
                        "fields",
                        fields,
                        "lines",
                        latest.stream()
                                .limit(LISTED)
                                .map(line -> jsonOf(line, fields))
                                .toList(),
                        "more",
                        latest.size() > LISTED,
                        "notes",
                        isOfTheKey ? List.of(NOT_ONLY_THE_OBSERVED) : search.cautions(results)));
    }

    private Either<String, LineSearch> searchOf(String count, String measure, List<String> where, Query query) {
        return new LineSearch.Text(count, measure, List.of(), query.get("from"), query.get("to"), where)
                .toSearch(pipeline);
    }

    private static List<String> withoutTheRule(List<String> where) {
        return where.stream()
                .filter(filter -> !filter.startsWith(Fields.RULE + "="))
                .toList();
    }

    /** Each line has its time anyway, and the value that was asked for. */
    private boolean saysMore(String field, LineSearch search) {
        return pipeline.timeFields().noneMatch(field::equals)
                && search.where().getOrDefault(field, Set.of()).size() != 1;
    }

    /** The search has a pool of its own, with half the cores, as a run in this process judges its limits in the common one. */
    private static List<WrittenLine> latestOf(LineSearch search, WrittenLines written) {
        NavigableSet<WrittenLine> latest = new TreeSet<>(LATEST_FIRST);
        ForkJoinPool pool = new ForkJoinPool(Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
        try {
            var unused = pool.submit(() -> search.visit(written, line -> {
                        synchronized (latest) {
                            if (latest.add(line) && latest.size() > LISTED + 1) {
                                latest.pollLast();
                            }
                        }
                    }))
                    .join();
            return List.copyOf(latest);
        } finally {
            pool.shutdown();
        }
    }

    private Map<String, Object> jsonOf(WrittenLine line, List<String> fields) {
        return Json.object(
                "time", Instant.ofEpochMilli(line.millis()),
                "id", line.id(),
                "rule", Json.unlessEmpty(line.rule()),
                "values",
                        fields.stream()
                                .map(field -> SafeText.excerpt(line.get(field, pipeline), CountQuestions.LONGEST_VALUE))
                                .toList());
    }
}
