package dev.clicksieve.application.query;

import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** Reads what became of the lines that have been committed. */
public interface LedgerReader {
    /** So many of the latest events are kept. */
    int MOST_EVENTS = 100_000;

    Ledger totals();

    Optional<Instant> lastBatchTime();

    /** How many lines the {@code only} on each field of the pipeline has skipped. */
    Map<String, Long> skippedByField();

    /** Visits each minute of a span of click times in which a rule has blocked lines. */
    void forEachBlocked(TimeSpan span, ObjLongConsumer<Breakdown.RuleMinute> visitor);

    /** How each join of the pipeline is doing. */
    List<JoinStatus> joins();

    /** The latest rejected lines, oldest first. */
    List<Reject> rejects();

    /**
     * The events of the limits that follow those of an earlier call, oldest first. Earlier ones may be among them.
     *
     * @param cursor empty text for all that are kept, and then {@link Events#cursor}
     */
    Events eventsAfter(String cursor);

    /** Some events, and where they end. */
    record Events(List<LimitEvent> latest, String cursor) {}
}
