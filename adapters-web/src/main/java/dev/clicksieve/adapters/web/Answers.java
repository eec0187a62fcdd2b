package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** Answers the requests that are not for the page's own files, or throws a {@link BadRequest}. */
final class Answers implements AutoCloseable {

    private static final Duration WAIT_FOR_ROWS = Duration.ofSeconds(8);

    private final Job job;
    private final Pipeline pipeline;
    private final PastedLine.Reader lines;
    private final RowLines rowLines;
    private final StatusWatch status;
    private final Pacer pacer;
    private final Readings readings;
    private final Semaphore explanations = new Semaphore(1);
    private final Semaphore searches = new Semaphore(1);
    private final Semaphore downloads = new Semaphore(2);

    private interface Work {
        Reply run() throws IOException;
    }

    private interface Download {
        Reply from(Results results) throws IOException;
    }

    Answers(Subject subject) {
        this.job = subject.job().withNotices(sentence -> {});
        this.pipeline = job.pipeline();
        this.lines = subject.lines();
        this.rowLines = new RowLines(pipeline, subject.output());
        this.status = new StatusWatch(job);
        this.pacer = new Pacer(Clocks.REAL, status::isJobBehind);
        this.readings = new Readings(job, Clocks.REAL, pacer);
    }

    boolean isOfTheRunningJob() {
        return status.isOfTheRunningJob();
    }

    Reply overview(Query query) {
        StatusWatch.Headline headline = status.headline();
        Instant now = job.clock().instant();
        Map<String, Object> page =
                Json.object("pipeline", pipeline.name(), "zone", pipeline.zone().normalized(), "now", now);
        page.putAll(headline.json());
        headline.known()
                .ifPresent(known ->
                        page.putAll(new Overview(job, PageView.of(pipeline, query, known, now), readings).json(known)));
        return Reply.json(200, page);
    }

    /** The details may name hosts and files, so they are only for those who have the token. */
    Reply health(boolean withDetail) {
        StatusWatch.Headline headline = status.headline();
        return Reply.json(
                headline.isWell() ? 200 : 503, withDetail ? headline.json() : Map.of("state", headline.state()));
    }

    Reply metrics() {
        return Metrics.of(pipeline.name(), status.headline().known().map(StatusWatch.Known::status));
    }

    Reply rows(String name, Query query) throws IOException {
        CountAsStored stored = status.headline()
                .known()
                .flatMap(known -> known.rules().count(name))
                .or(() -> pipeline.count(name).map(count -> new CountAsStored(count, pipeline.zone(), List.of())))
                .orElseThrow(() -> new BadRequest(404, "there is no such count"));
        query.allowing(List.of(
                "top",
                "per",
                "last",
                "from",
                "to",
                "total",
                "sort",
                "ascending",
                "where",
                "search",
                "by",
                "having",
                "format"));
        CountQuestions.Asked asked = new CountQuestions.Asked(
                stored.count(),
                stored.zone(),
                new SelectionText(
                        query.get("top"),
                        query.get("per"),
                        query.get("last"),
                        query.get("from"),
                        query.get("to"),
                        query.isSet("total"),
                        query.get("sort"),
                        query.all("where"),
                        query.all("by"),
                        query.all("having"),
                        query.isSet("ascending"),
                        query.get("search")));
        return switch (query.get("format")) {
            case "", "json" -> rowsAsJson(asked);
            case "csv" -> download(results -> Downloads.ofRows(asked, results));
            case "spreadsheet" ->
                download(results ->
                        Downloads.ofSpreadsheet(asked, results, job.clock().instant()));
            default -> throw new BadRequest("format is json, csv or spreadsheet");
        };
    }

    /** @param path a count's name, and perhaps a slash and a number */
    Reply statements(String path, Query query) throws IOException {
        String[] parts = path.split("/", 2);
        return download(results -> Downloads.ofStatement(parts[0], parts.length > 1 ? parts[1] : "", query, results));
    }

    Reply linesOf(String count, Query query) throws IOException {
        return withPermit(searches, "the output is being searched for other lines", () -> {
            try (Results results = new Results(job)) {
                return rowLines.answer(count, query, results);
            }
        });
    }

    Reply explain(String text, Query query) throws IOException {
        String source = query.allowing(List.of("source")).get("source");
        String input = source.isEmpty() ? pipeline.input().name() : source;
        if (pipeline.inputs().stream().noneMatch(other -> other.name().equals(input))) {
            throw new BadRequest("there is no such source");
        }
        return withPermit(explanations, "another line is being explained", () -> {
            try {
                Explanation explanation =
                        Explanation.ofPasted(job.forInput(input), text, () -> lines.read(input, text));
                return Reply.json(200, Json.object("steps", explanation.steps(), "note", PastedLine.JUDGED_AS_NEW));
            } catch (Refusal e) {
                throw new BadRequest(Failures.messageOf(e));
            }
        });
    }

    @Override
    public void close() {
        readings.close();
        status.close();
    }

    private Reply rowsAsJson(CountQuestions.Asked asked) {
        return readings.ask(new CountQuestions.Rows(asked))
                .by(Instant.now().plus(WAIT_FOR_ROWS))
                .map(taken -> taken.result()
                        .fold(
                                cause -> Reply.error(503, cause),
                                answer -> answer.get("rows") instanceof List<?> rows
                                        ? Reply.json(200, rows).withHeader("Age", String.valueOf(taken.ageInSeconds()))
                                        : Reply.json(422, answer)))
                .orElseGet(() -> Reply.error(503, "the count is still being read; ask again"));
    }

    private Reply download(Download download) throws IOException {
        return withPermit(downloads, "other downloads are being prepared", () -> {
            try (Results results = new Results(job, pacer.forLongReading(() -> false))) {
                return download.from(results);
            }
        });
    }

    /** Does work that viewers do not share, of which only so much may go on at once. */
    private static Reply withPermit(Semaphore permits, String whenTaken, Work work) throws IOException {
        if (!permits.tryAcquire()) {
            throw new BadRequest(429, whenTaken + "; try again");
        }
        try {
            return work.run();
        } catch (Refusal | Outage e) {
            return Reply.error(503, Failures.messageOf(e));
        } finally {
            permits.release();
        }
    }
}
