package dev.clicksieve.adapters.web;

import dev.clicksieve.application.lines.LineSearch;
import dev.clicksieve.application.lines.WrittenLine;
import dev.clicksieve.application.lines.WrittenLines;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;

/** The latest lines behind a row of a count, as {@code lines} finds them. */
record RowLines(Pipeline pipeline, Optional<WrittenLines> output) {

    private static final int LISTED = 100;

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
        LineSearch search = new LineSearch.Text(
                        count, query.get("measure"), List.of(), query.get("from"), query.get("to"), query.all("where"))
                .toSearch(pipeline)
                .getOrElseThrow(error -> new BadRequest(error));
        List<WrittenLine> latest = latestOf(search, written);
        List<String> fields = search.fields();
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
                        search.cautions(results)));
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
