package dev.clicksieve.storage;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.LedgerReader;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.join.StoredJoins;
import dev.clicksieve.storage.ledger.StoredBreakdown;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.state.StoredEvents;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** Reads the ledger and its details. */
record HashLedger(Job job, Store store) implements LedgerReader {
    @Override
    public Ledger totals() {
        return StoredLedger.read(Head.readable(store));
    }

    @Override
    public Optional<Instant> lastBatchTime() {
        long millis = Head.read(store).map(Head::outputMillis).orElse(0L);
        return millis > 0 ? Optional.of(Instant.ofEpochMilli(millis)) : Optional.empty();
    }

    @Override
    public Map<String, Long> skippedByField() {
        return StoredBreakdown.skippedBy(
                Only.fieldsOf(job.pipeline().only()).distinct().toList(), Head.readable(store));
    }

    @Override
    public void forEachBlocked(TimeSpan span, ObjLongConsumer<Breakdown.RuleMinute> visitor) {
        StoredBreakdown.forEachBlocked(span, Head.readable(store), visitor);
    }

    @Override
    public List<JoinStatus> joins() {
        JoinsProgress progress =
                job.pipeline().joins().isEmpty() ? JoinsProgress.NONE : StoredJoins.progressIn(Head.readable(store));
        return job.pipeline().joins().stream()
                .map(join -> progress.of(join.name())
                        .map(JoinsProgress.OfJoin::status)
                        .orElse(JoinStatus.ofNew(join.name())))
                .toList();
    }

    @Override
    public List<Reject> rejects() {
        return StoredLedger.rejects(Head.readable(store));
    }

    @Override
    public Events eventsAfter(String cursor) {
        return StoredEvents.after(cursor, Head.readable(store));
    }
}
