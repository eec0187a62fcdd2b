package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeText;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Says why the clicks before some time may not all have been counted yet.
 *
 * @param unread does what {@code Sources.unreadBefore} does
 */
record Readiness(Job job, Supplier<Status> status, Function<Instant, Map<String, String>> unread) {
    /** A job that keeps up has read within this time all that was waiting. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Duration POLL = Duration.ofMillis(200);

    private static final Set<Status.State> NOT_READING = EnumSet.of(
            Status.State.STARTING, Status.State.RETRYING, Status.State.STORE_REFUSES, Status.State.SOURCE_DOWN);

    Optional<String> obstacleBefore(Instant end) {
        Status now = status.get();
        if (end.isAfter(now.now())) {
            return Optional.of("its last window is open until " + textOf(end));
        } else if (NOT_READING.contains(now.state())) {
            return Optional.of(
                    "the job is " + now.state().label() + " (" + now.detail() + "), so lines may be waiting");
        }
        Map<String, String> found = unread.apply(end);
        Optional<String> obstacle = firstOf(found)
                .or(() -> byTheHeartbeat(now, end, found.keySet()))
                .or(() -> byTheJoins(status.get(), end));
        if (obstacle.isEmpty()
                || now.heartbeat().filter(run -> run.isAliveAt(now.now())).isEmpty()) {
            return obstacle.map(cause -> cause + "; run the pipeline first");
        }
        return isGettingThere(obstacle.get(), end, now.now())
                ? Optional.empty()
                : obstacle.map(cause -> cause + "; wait until the job has caught up");
    }

    /** Late lines may keep coming. It is enough that the job reads them as they do, so that the cause names another line. */
    private boolean isGettingThere(String obstacle, Instant end, Instant since) {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            LockSupport.parkNanos(POLL.toNanos());
            Map<String, String> found = unread.apply(end);
            Status later = status.get();
            boolean hasRead = firstOf(found)
                            .or(() -> byTheHeartbeat(later, end, found.keySet()))
                            .isEmpty()
                    || (!firstOf(found).equals(Optional.of(obstacle)) && hasCaughtUp(later, since));
            if (hasRead && byTheJoins(later, end).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasCaughtUp(Status now, Instant since) {
        return now.heartbeat()
                .filter(run -> run.at().isAfter(since))
                .filter(run -> run.sources().stream().allMatch(source -> source.backlogBytes() == 0))
                .isPresent();
    }

    private static Optional<String> firstOf(Map<String, String> causes) {
        return causes.entrySet().stream()
                .filter(cause -> !cause.getValue().isEmpty())
                .map(cause -> SourceStatus.about(cause.getKey(), cause.getValue()))
                .findFirst();
    }

    /** Give it a status from after the look into the sources, as a line may have gone from there into a join meanwhile. */
    private Optional<String> byTheJoins(Status now, Instant end) {
        return now.joins().stream()
                .filter(join -> join.waits().earliest() < end.toEpochMilli())
                .map(join ->
                        "a line of " + textOf(Instant.ofEpochMilli(join.waits().earliest()))
                                + " waits for its partner in join " + join.name() + " until the join's wait is over")
                .findFirst();
    }

    /** What the latest run has said of the sources that nobody else can look into. */
    private Optional<String> byTheHeartbeat(Status now, Instant end, Set<String> lookedInto) {
        return now.heartbeat().stream()
                .flatMap(run -> run.sources().stream()
                        .filter(source -> !lookedInto.contains(source.name()))
                        .flatMap(source -> obstacleOf(source, run, now.now(), end).stream()
                                .map(cause -> SourceStatus.about(source.name(), cause))))
                .findFirst();
    }

    private Optional<String> obstacleOf(SourceStatus source, Heartbeat run, Instant now, Instant end) {
        if (run.phase() != Heartbeat.Phase.STOPPED && !run.isAliveAt(now)) {
            return Optional.of("the latest run has failed or was killed, so lines may be waiting");
        } else if (!source.trouble().isEmpty()) {
            return Optional.of("the source was down (" + source.trouble() + ")");
        } else if (source.backlogBytes() > Source.Plan.UNKNOWN_BACKLOG) {
            return Optional.of("a backlog of " + SafeText.bytes(source.backlogBytes()) + " is waiting");
        }
        return run.at().isBefore(end)
                ? Optional.of("nothing has read the source since " + textOf(run.at()))
                : Optional.empty();
    }

    private String textOf(Instant time) {
        return TimeText.ofSecond(time.getEpochSecond(), job.pipeline().zone());
    }
}
