package dev.clicksieve.application.cycle;

import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's own word on how it is doing.
 *
 * @param linesPerSecond over the last few seconds, as is {@code bytesPerSecond}
 * @param sourceTrouble why lines are not arriving, or empty
 * @param trouble why batches are failing, or empty
 * @param crowdedBy the count or limit whose many cells are holding batches small, or empty
 * @param batches the latest, oldest first
 * @param notices what the run is leaving out, waiting for or doubting, and why it stopped if it failed
 */
public record Heartbeat(
        Instant at,
        boolean hasStopped,
        long backlogBytes,
        long linesPerSecond,
        long bytesPerSecond,
        String sourceTrouble,
        String trouble,
        String crowdedBy,
        List<LoadStatus> references,
        List<BatchTiming> batches,
        List<String> notices,
        RunIdentity identity) {

    /** Where one batch's time went, in milliseconds: waiting since the commit before it, sieving, and committing. */
    public record BatchTiming(Instant committed, long lines, long bytes, long waiting, long sieving, long committing) {}

    /** How long the backlog will take at the present speed, if that is known. */
    public Optional<Duration> timeLeft() {
        return bytesPerSecond > 0
                ? Optional.of(Duration.ofMillis(backlogBytes * 1000 / bytesPerSecond))
                : Optional.empty();
    }

    public static Optional<Heartbeat> read(Store store) {
        Map<String, String> run = store.entries(HashNames.RUN);
        if (run.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> state = Json.readObject(Values.member(run, "state"));
        return Optional.of(new Heartbeat(
                Instant.parse(Values.member(state, "at")),
                Boolean.parseBoolean(state.get("stopped")),
                Values.numberIn(state, "backlog"),
                Values.numberIn(state, "lines"),
                Values.numberIn(state, "bytes"),
                Values.member(state, "source"),
                Values.member(state, "trouble"),
                Values.member(state, "crowded"),
                rows(run, "references")
                        .map(row -> new LoadStatus(
                                row.get(0), Long.parseLong(row.get(1)), Instant.parse(row.get(2)), row.get(3)))
                        .toList(),
                rows(run, "batches")
                        .map(row -> row.stream().mapToLong(Long::parseLong).toArray())
                        .map(row ->
                                new BatchTiming(Instant.ofEpochMilli(row[0]), row[1], row[2], row[3], row[4], row[5]))
                        .toList(),
                rows(run, "notices").map(row -> row.get(0)).toList(),
                RunIdentity.read(run)));
    }

    Heartbeat stopped() {
        return new Heartbeat(
                at,
                true,
                backlogBytes,
                linesPerSecond,
                bytesPerSecond,
                sourceTrouble,
                trouble,
                crowdedBy,
                references,
                batches,
                notices,
                identity);
    }

    Changes writeTo(Changes changes) {
        Map<String, Object> state = Json.object(
                "at", at,
                "stopped", hasStopped,
                "backlog", backlogBytes,
                "lines", linesPerSecond,
                "bytes", bytesPerSecond,
                "source", sourceTrouble,
                "trouble", trouble,
                "crowded", crowdedBy);
        return identity.writeTo(changes)
                .put(HashNames.RUN, "state", Json.write(state))
                .put(
                        HashNames.RUN,
                        "references",
                        rows(references.stream().map(it -> List.of(it.key(), it.size(), it.changed(), it.trouble()))))
                .put(
                        HashNames.RUN,
                        "batches",
                        rows(batches.stream()
                                .map(it -> List.of(
                                        it.committed().toEpochMilli(),
                                        it.lines(),
                                        it.bytes(),
                                        it.waiting(),
                                        it.sieving(),
                                        it.committing()))))
                .put(HashNames.RUN, "notices", rows(notices.stream().map(List::of)))
                .evenIfFull();
    }

    /** A JSON array a line, with a line end that keeps the value from being empty. */
    private static String rows(Stream<List<?>> rows) {
        return rows.map(Json::write).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Stream<List<String>> rows(Map<String, String> run, String field) {
        return run.getOrDefault(field, "")
                .lines()
                .filter(line -> !line.isEmpty())
                .map(Json::readArray);
    }
}
