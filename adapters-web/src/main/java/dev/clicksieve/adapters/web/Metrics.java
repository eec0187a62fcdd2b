package dev.clicksieve.adapters.web;

import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.ledger.Ledger;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The Prometheus text format. Labels are names from the pipeline, which need no escaping, and never click values. */
final class Metrics {
    private final String pipeline;
    private final StringBuilder text = new StringBuilder();

    private Metrics(String pipeline) {
        this.pipeline = pipeline;
    }

    static Reply of(String pipeline, Optional<Status> status) {
        Metrics metrics = new Metrics(pipeline);
        metrics.one("store_up", "Whether the store answers.", status.isPresent() ? 1 : 0);
        status.ifPresent(metrics::add);
        return Reply.text(200, "text/plain; version=0.0.4; charset=utf-8", metrics.text.toString());
    }

    private void add(Status status) {
        Ledger ledger = status.ledger();
        one("read_total", "Lines read.", ledger.read());
        one("counted_total", "Clicks counted.", ledger.counted());
        one("skipped_total", "Lines skipped by only.", ledger.skipped());
        family("blocked_total", "Clicks blocked.", "rule", ledger.blocked());
        family("rejected_total", "Lines that could not be read.", "reason", ledger.rejected());
        one("waiting", "Lines that wait for a partner.", ledger.waiting());
        if (!status.joins().isEmpty()) {
            addJoins(status);
        }
        family("observed_total", "Clicks that a rule would have blocked.", "rule", ledger.observed());
        family("expired_total", "Clicks too old for a count.", "count", ledger.expired());
        family("unsummed_total", "Clicks whose value a count's sum could not add.", "count", ledger.unsummed());
        family(
                "state",
                "1 for the state that the pipeline is in.",
                "state",
                Arrays.stream(Status.State.values())
                        .collect(Collectors.toMap(Status.State::label, state -> state == status.state() ? 1L : 0L)));
        status.heartbeat()
                .ifPresent(heartbeat -> one(
                        "backlog_bytes",
                        "Bytes that wait in the source.",
                        heartbeat.throughput().backlogBytes()));
        if (!status.namedSources().isEmpty()) {
            family(
                    "source_backlog_bytes",
                    "Bytes that wait in one of several sources.",
                    "source",
                    status.namedSources().stream()
                            .collect(Collectors.toMap(SourceStatus::name, SourceStatus::backlogBytes)));
        }
        status.lastCommit()
                .ifPresent(at ->
                        one("last_commit_timestamp_seconds", "When lines were last committed.", at.getEpochSecond()));
        references(status, "reference_entries", "Entries of a list, or rows of a table.", LoadStatus::size);
        references(
                status,
                "reference_changed_timestamp_seconds",
                "When it was last changed.",
                it -> it.changed().getEpochSecond());
        references(
                status,
                "reference_stale",
                "1 if a newer version cannot be read.",
                it -> it.trouble().isEmpty() ? 0 : 1);
    }

    private void addJoins(Status status) {
        joins(
                status,
                "join_matched_total",
                "Lines that have found a partner.",
                join -> join.outcomes().matched());
        joins(
                status,
                "join_unmatched_total",
                "Lines that have gone on without one.",
                join -> join.outcomes().unmatched());
        joins(
                status,
                "join_late_partners_total",
                "Partners that came after their line had gone on.",
                join -> join.outcomes().latePartners());
        joins(
                status,
                "join_waiting",
                "Lines that wait for a partner in one join.",
                join -> join.waits().lines());
        joins(
                status,
                "join_oldest_wait_seconds",
                "The longest wait among those.",
                join -> join.waits().oldestAt(status.now()).toSeconds());
    }

    private void joins(Status status, String name, String help, ToLongFunction<JoinStatus> value) {
        family(
                name,
                help,
                "join",
                status.joins().stream().collect(Collectors.toMap(JoinStatus::name, value::applyAsLong)));
    }

    private void references(Status status, String name, String help, ToLongFunction<LoadStatus> value) {
        family(
                name,
                help,
                "reference",
                status.references().stream().collect(Collectors.toMap(LoadStatus::key, value::applyAsLong)));
    }

    private void one(String name, String help, long value) {
        family(name, help, "", Map.of("", value));
    }

    private void family(String name, String help, String label, Map<String, Long> values) {
        String full = "clicksieve_" + name;
        text.append("# HELP " + full + " " + help + "\n# TYPE " + full
                + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
        new TreeMap<>(values)
                .forEach((labelValue, value) -> text.append(full + "{pipeline=\"" + pipeline + "\""
                        + (label.isEmpty() ? "" : "," + label + "=\"" + labelValue + "\"") + "} " + value + "\n"));
    }
}
