package dev.clicksieve.adapters.web;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Explanation;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.SelectionText;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Answers the page's requests from readings that all viewers share. The status has a thread and a connection of its
 * own, so that a large count cannot hold it up.
 */
final class Api implements AutoCloseable {
    private static final int MOST_ROWS = 10_000;

    /** After a count is read, the next reading waits this many times as long. The status does not wait. */
    private static final int REST = 10;

    private static final int WINDOWS_SHOWN = 60;
    private static final int ROWS_SHOWN = 8;
    private static final int MOST_QUESTIONS = 16;
    private static final Duration PAGE_PATIENCE = Duration.ofMillis(700);
    private static final Duration QUESTION_PATIENCE = Duration.ofSeconds(8);

    /** A state that could not be read for this long is not shown as the present one. */
    private static final Duration STALE = Duration.ofSeconds(3);

    private record StatusReading(Status status, List<Reject> rejects) {}

    private record Asked(Count count, SelectionText question) {}

    private final Job job;
    private final Pipeline pipeline;
    private final Supplier<Layout> layout;
    private final Results quick;
    private final Results slow;
    private final ExecutorService quickThread = Executors.newSingleThreadExecutor(Dashboard::daemon);
    private final ExecutorService slowThread = Executors.newSingleThreadExecutor(Dashboard::daemon);
    private final SharedReading<StatusReading> statusReading;
    private final SharedReading<Map<String, Object>> bans;
    private final Map<Count, SharedReading<Map<String, Object>>> counts = new LinkedHashMap<>();
    private final Cache<Asked, SharedReading<Reply>> questions =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofSeconds(10)).build();
    private final Semaphore explaining = new Semaphore(1);

    Api(Job job, Supplier<Layout> layout) {
        this.job = job.withNotices(sentence -> {});
        this.pipeline = job.pipeline();
        this.layout = layout;
        this.quick = new Results(job);
        this.slow = new Results(job);
        this.statusReading =
                new SharedReading<>(() -> new StatusReading(quick.status(), quick.rejects()), quickThread, 0);
        this.bans = new SharedReading<>(() -> Views.bans(pipeline, slow), slowThread, REST);
        for (Count count : pipeline.counts()) {
            counts.put(
                    count,
                    new SharedReading<>(
                            () -> Views.count(count, slow.summary(count.name(), WINDOWS_SHOWN, ROWS_SHOWN)),
                            slowThread,
                            REST));
        }
    }

    Reply overview() {
        Instant deadline = Instant.now().plus(PAGE_PATIENCE);
        Either<String, StatusReading> present = statusReading();
        Map<String, Object> page =
                Json.object("pipeline", pipeline.name(), "zone", pipeline.zone().normalized());
        page.putAll(headline(present));
        present.forEach(known -> {
            counts.values().forEach(SharedReading::refresh);
            bans.refresh();
            page.put("status", known.status().json());
            page.put("batches", Views.batches(known.status()));
            page.put("rejects", Views.rejects(known.rejects()));
            page.put(
                    "counts",
                    counts.keySet().stream()
                            .map(count -> count(count, deadline))
                            .toList());
            page.put(
                    "bans",
                    bans.by(deadline)
                            .map(taken -> taken.result().getOrElse(Map.of()))
                            .orElse(Map.of()));
        });
        return Reply.json(200, page);
    }

    Reply health() {
        Either<String, StatusReading> present = statusReading();
        Set<Status.State> well = EnumSet.of(Status.State.LIVE, Status.State.IDLE, Status.State.CATCHING_UP);
        return Reply.json(
                present.exists(known -> well.contains(known.status().state())) ? 200 : 503, headline(present));
    }

    Reply metrics() {
        return Metrics.of(
                pipeline.name(), statusReading().map(StatusReading::status).toJavaOptional());
    }

    Reply rows(String name, SelectionText question) {
        Count count = pipeline.count(name).orElse(null);
        if (count == null) {
            return Reply.error(404, "there is no such count");
        }
        Either<String, Selection> valid = question.toSelection(count, pipeline.zone(), Instant.now());
        if (valid.isLeft()) {
            return Reply.error(400, valid.getLeft());
        }
        Asked asked = new Asked(count, question);
        questions.cleanUp();
        if (questions.getIfPresent(asked) == null && questions.estimatedSize() >= MOST_QUESTIONS) {
            return Reply.error(429, "more than " + MOST_QUESTIONS + " different questions in 10 seconds");
        }
        return questions
                .get(asked, unused -> new SharedReading<>(() -> answer(asked), slowThread, REST))
                .refresh()
                .by(Instant.now().plus(QUESTION_PATIENCE))
                .map(taken -> taken.result().getOrElseGet(cause -> Reply.error(503, cause)))
                .orElseGet(() -> Reply.error(503, "the count is still being read; ask again"));
    }

    Reply explain(String line) {
        if (line.lines().count() > 1) {
            return Reply.error(400, "give one line");
        } else if (!explaining.tryAcquire()) {
            return Reply.error(429, "another line is being explained; try again");
        }
        try {
            return Reply.json(
                    200, Map.of("steps", Explanation.of(job, layout.get(), line).steps()));
        } catch (Refusal | Outage e) {
            return Reply.error(503, Failures.messageOf(e));
        } finally {
            explaining.release();
        }
    }

    @Override
    public void close() {
        quickThread.execute(quick::close);
        slowThread.execute(slow::close);
        quickThread.shutdown();
        slowThread.shutdown();
    }

    private Either<String, StatusReading> statusReading() {
        return statusReading
                .refresh()
                .by(Instant.now().plus(STALE))
                .filter(taken -> taken.at().isAfter(Instant.now().minus(STALE)))
                .map(SharedReading.Taken::result)
                .orElseGet(() -> Either.left(job.store() + " does not answer"));
    }

    private static Map<String, Object> headline(Either<String, StatusReading> present) {
        return present.fold(
                cause -> Json.object("state", "store-down", "detail", cause),
                known -> Json.object(
                        "state",
                        known.status().state().label(),
                        "detail",
                        known.status().detail()));
    }

    private Map<String, Object> count(Count count, Instant deadline) {
        Map<String, Object> view = Views.shape(count);
        requireNonNull(counts.get(count)).by(deadline).ifPresent(taken -> {
            view.put("age_seconds", Duration.between(taken.at(), Instant.now()).toSeconds());
            view.putAll(taken.result().getOrElseGet(cause -> Map.of("error", cause)));
        });
        return view;
    }

    private Reply answer(Asked asked) {
        Selection selection = asked.question()
                .toSelection(asked.count(), pipeline.zone(), Instant.now())
                .get();
        List<Row> rows = slow.rows(
                asked.count().name(),
                selection.top(Math.min(selection.top(), MOST_ROWS + 1), selection.per()),
                MOST_ROWS + 1);
        return rows.size() > MOST_ROWS
                ? Reply.error(
                        422,
                        "there are more than " + SafeText.number(MOST_ROWS)
                                + " rows; narrow them with top, last, from or to")
                : Reply.json(200, rows.stream().map(Views::row).toList());
    }
}
