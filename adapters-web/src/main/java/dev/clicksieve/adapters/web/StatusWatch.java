package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.query.StoredRules;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.text.Json;
import io.vavr.control.Either;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Follows the pipeline's status. It has a thread and a connection of its own, so that no count can hold it up. */
final class StatusWatch implements AutoCloseable {

    /** A status that could not be read for this long is not shown as the present one. */
    private static final Duration STALE = Duration.ofSeconds(3);

    private static final Duration BRIEFLY = Duration.ofMillis(300);

    record Known(Status status, List<Reject> rejects, Instant latestClick, StoredRules rules) {}

    /** @param known is empty if the store does not answer, or cannot be read */
    record Headline(String state, String detail, Optional<Known> known) {
        boolean isWell() {
            return Stream.of(Status.State.LIVE, Status.State.IDLE, Status.State.CATCHING_UP)
                    .anyMatch(well -> well.label().equals(state));
        }

        Map<String, Object> json() {
            return Json.object("state", state, "detail", detail);
        }
    }

    private final Job job;
    private final Results results;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Dashboard::daemon);
    private final SharedReading<Headline> reading;
    private boolean hasSeenARun;

    StatusWatch(Job job) {
        this.job = job;
        this.results = new Results(job);
        this.reading = new SharedReading<>(unused -> read(), thread, Clocks.REAL, () -> 0, SharedReading.USUAL_REST);
    }

    Headline headline() {
        return reading.refresh()
                .by(Instant.now().plus(STALE))
                .filter(taken -> taken.at().isAfter(Instant.now().minus(STALE)))
                .map(SharedReading.Taken::result)
                .orElseGet(() -> Either.left(job.store() + " does not answer"))
                .getOrElseGet(cause -> new Headline("store-down", cause, Optional.empty()));
    }

    /** Whether a run is alive that has this version of the pipeline. It waits only briefly for the store. */
    boolean isOfTheRunningJob() {
        return knownBy(Instant.now().plus(BRIEFLY))
                .map(Known::status)
                .flatMap(status -> status.heartbeat().filter(run -> run.isAliveAt(status.now())))
                .filter(run -> run.identity().differencesFrom(job.pipeline()).isEmpty())
                .isPresent();
    }

    /** It does not wait for the store. */
    boolean isJobBehind() {
        return knownBy(Instant.now()).filter(known -> known.status().isBehind()).isPresent();
    }

    @Override
    public void close() {
        thread.execute(results::close);
        thread.shutdown();
    }

    private Optional<Known> knownBy(Instant deadline) {
        return reading.refresh()
                .by(deadline)
                .flatMap(taken -> taken.result().toJavaOptional())
                .flatMap(Headline::known);
    }

    private Headline read() {
        try {
            return headlineOf(
                    new Known(results.status(), results.rejects(), results.latestClick(), results.storedRules()));
        } catch (Refusal e) {
            return new Headline("store-unreadable", Failures.messageOf(e), Optional.empty());
        }
    }

    private Headline headlineOf(Known known) {
        boolean isEmpty = known.status().state() == Status.State.NEVER_RUN;
        if (!isEmpty) {
            hasSeenARun = true;
        }
        return isEmpty && hasSeenARun
                ? new Headline(
                        "store-gone",
                        job.store() + " had this pipeline, and has been deleted, emptied or reset",
                        Optional.of(known))
                : new Headline(known.status().state().label(), known.status().detail(), Optional.of(known));
    }
}
