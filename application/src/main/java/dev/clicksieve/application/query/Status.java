package dev.clicksieve.application.query;

import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.heartbeat.Throughput;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a pipeline is doing, as far as its store can tell.
 *
 * @param skippedByField may add up to less than the ledger has, if the conditions have changed
 * @param writeRefusal why the store refuses writes, if it does while a run needs them
 * @param lastCommit when lines were last committed
 * @param heartbeat the last heartbeat of the latest run
 * @param recounts oldest first
 * @param unusedCounts how many rows each stored count has that the pipeline no longer names
 * @param notices whatever the job leaves out, waits for or doubts, a sentence each; empty when all is well
 */
@Api
public record Status(
        Instant now,
        Ledger ledger,
        Map<String, Long> skippedByField,
        List<JoinStatus> joins,
        Optional<String> writeRefusal,
        Optional<Instant> lastCommit,
        Optional<Heartbeat> heartbeat,
        List<LoadStatus> references,
        List<RecountRecord> recounts,
        Map<String, Long> unusedCounts,
        List<String> notices) {

    /** A run counts as catching up only if its backlog would take longer than this. */
    private static final Duration BEHIND = Duration.ofSeconds(2);

    /** The state of a pipeline whose store answers. */
    public enum State {
        NEVER_RUN,
        STARTING,
        STOPPED,
        FAILED,
        STORE_REFUSES,
        RETRYING,
        SOURCE_DOWN,
        CATCHING_UP,
        LIVE,
        IDLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public State state() {
        if (heartbeat.isEmpty()) {
            return ledger.read() == 0 ? State.NEVER_RUN : State.STOPPED;
        }
        Heartbeat run = heartbeat.get();
        if (run.phase() == Heartbeat.Phase.FAILED) {
            return State.FAILED;
        } else if (writeRefusal.isPresent() && !run.hasStopped()) {
            return State.STORE_REFUSES;
        } else if (!run.isAliveAt(now)) {
            return State.STOPPED;
        } else if (!run.trouble().isEmpty()) {
            return State.RETRYING;
        } else if (run.phase() == Heartbeat.Phase.STARTING) {
            return State.STARTING;
        } else if (isBehind()
                && run.sources().stream()
                        .anyMatch(
                                source -> hasBacklog(source) && source.trouble().isEmpty())) {
            return State.CATCHING_UP;
        } else if (!run.sourceTrouble().isEmpty()) {
            return State.SOURCE_DOWN;
        }
        boolean isRecent = lastCommit
                .filter(at -> at.isAfter(now.minus(Ownership.SILENCE)))
                .isPresent();
        return isRecent
                        || run.throughput().hasTraffic()
                        || run.throughput().backlogBytes() > Source.Plan.UNKNOWN_BACKLOG
                ? State.LIVE
                : State.IDLE;
    }

    /** Whether a run is at work on a backlog that will take it a while. */
    public boolean isBehind() {
        return heartbeat
                .filter(run -> run.isAliveAt(now) && run.sources().stream().anyMatch(Status::hasBacklog))
                .flatMap(run -> run.throughput().timeLeft())
                .filter(left -> left.compareTo(BEHIND) > 0)
                .isPresent();
    }

    /** The details of the state, in plain words. */
    public String detail() {
        return heartbeat
                .map(run -> switch (state()) {
                    case NEVER_RUN -> "";
                    case STOPPED ->
                        writeRefusal
                                .map(cause -> "its process has ended, and the store refuses writes: " + cause)
                                .orElse((run.hasStopped() ? "ended " : "last heard from ") + ago(run.at()));
                    case STARTING ->
                        Stream.concat(Stream.of("no batch has been planned yet"), run.notices().stream())
                                .collect(Collectors.joining("; "));
                    case FAILED -> run.trouble() + " (" + ago(run.at()) + ")";
                    case STORE_REFUSES ->
                        writeRefusal.orElseThrow()
                                + (run.isAliveAt(now)
                                        ? ""
                                        : "; the job cannot report meanwhile, and was last heard from "
                                                + ago(run.at()));
                    case RETRYING -> run.trouble();
                    case SOURCE_DOWN -> run.sourceTrouble();
                    case CATCHING_UP ->
                        SafeText.bytes(run.throughput().backlogBytes()) + " behind, about "
                                + Durations.roughly(run.throughput().timeLeft().orElseThrow()) + " left";
                    case LIVE ->
                        SafeText.number(run.throughput().linesPerSecond()) + " lines a second" + sendersOf(run);
                    case IDLE ->
                        lastCommit.map(at -> "the last line came " + ago(at)).orElse("no line has come yet")
                                + sendersOf(run);
                })
                .orElse("");
    }

    /** The sources of the latest run, unless it had a single one without a name. */
    public List<SourceStatus> namedSources() {
        return heartbeat.stream()
                .flatMap(run -> run.sources().stream())
                .filter(source -> !source.name().isEmpty())
                .toList();
    }

    public String ago(Instant then) {
        return Durations.roughly(Duration.between(then, now)) + " ago";
    }

    /** The JSON object that {@code status --format json} prints. */
    public Map<String, Object> json() {
        Optional<Throughput> throughput = heartbeat.map(Heartbeat::throughput);
        Map<String, Object> json = Json.object(
                "read",
                ledger.read(),
                "counted",
                ledger.counted(),
                "skipped",
                ledger.skipped(),
                "blocked",
                ledger.blocked(),
                "rejected",
                ledger.rejected(),
                "waiting",
                ledger.waiting(),
                "observed",
                ledger.observed(),
                "expired",
                ledger.expired(),
                "unsummed",
                ledger.unsummed(),
                "skipped_by",
                skippedByField,
                "state",
                state().label(),
                "detail",
                detail(),
                "last_commit",
                lastCommit,
                "backlog_bytes",
                throughput.map(Throughput::backlogBytes),
                "crowded_by",
                throughput.map(Throughput::batchLimitedBy).flatMap(Json::unlessEmpty));
        Map<String, Object> sources = new LinkedHashMap<>();
        for (SourceStatus source : namedSources()) {
            Optional<String> trouble = Json.unlessEmpty(source.trouble());
            sources.put(source.name(), Json.object("backlog_bytes", source.backlogBytes(), "trouble", trouble));
        }
        heartbeat.filter(run -> run.isAliveAt(now)).stream()
                .flatMap(run -> run.sources().stream())
                .flatMap(source -> Stream.ofNullable(source.senders()))
                .map(SourceStatus.SenderCount::connected)
                .reduce(Integer::sum)
                .ifPresent(connected -> json.put("senders", connected));
        json.putAll(sources.isEmpty() ? Map.of() : Map.of("sources", sources));
        Map<String, Object> byJoin = new LinkedHashMap<>();
        joins.forEach(join -> byJoin.put(join.name(), join.json(now)));
        json.putAll(joins.isEmpty() ? Map.of() : Map.of("joins", byJoin));
        json.put("lists", references("list"));
        json.put("tables", references("table"));
        json.put("recounts", recounts.stream().map(RecountRecord::json).toList());
        Map<String, Object> unused = new LinkedHashMap<>();
        unusedCounts.forEach((name, rows) -> unused.put(name, Json.object("rows", rows)));
        json.put("unused_counts", unused);
        json.put("notices", notices);
        return json;
    }

    private static boolean hasBacklog(SourceStatus source) {
        return source.backlogBytes() > Source.Plan.UNKNOWN_BACKLOG;
    }

    private String sendersOf(Heartbeat run) {
        return run.sources().stream()
                .flatMap(source -> Stream.ofNullable(source.senders())
                        .map(senders -> "; " + SourceStatus.about(source.name(), inWords(senders))))
                .collect(Collectors.joining());
    }

    private String inWords(SourceStatus.SenderCount senders) {
        return switch (senders.connected()) {
            case 0 -> "no sender has been connected for " + Durations.roughly(Duration.between(senders.since(), now));
            case 1 -> "1 sender is connected";
            default -> senders.connected() + " senders are connected";
        };
    }

    private Map<String, Object> references(String kind) {
        Map<String, Object> byName = new LinkedHashMap<>();
        references.stream()
                .filter(status -> status.kind().equals(kind))
                .forEach(status -> byName.put(status.name(), jsonOf(status)));
        return byName;
    }

    private Map<String, Object> jsonOf(LoadStatus status) {
        long age = Math.max(0, Duration.between(status.changed(), now).toSeconds());
        return Json.object(
                "size", status.size(),
                "version", Json.unlessEmpty(status.version()),
                "changed", status.changed(),
                "age_seconds", age,
                "trouble", Json.unlessEmpty(status.trouble()));
    }
}
