package dev.clicksieve.storage.witness;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Finding;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.definitions.StoredDefinitions;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.ledger.StoredPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The witness, for whatever does not own the pipeline. It is always read before the store, because it is written after
 * it. A witness that cannot be opened says nothing, as only the job's user may read it.
 */
public record WitnessReader(Job job, Store store) {
    /** The history that a store without a head goes on with. */
    public String history() {
        return Optional.of(summary().history())
                .filter(history -> !history.isEmpty())
                .orElseGet(Values::randomId);
    }

    /** The name of the sources, from the witness if the store has gone back. */
    public String sourceName() {
        WitnessSummary summary = summary();
        return summary.isAheadOf(Lineage.Place.of(store)) ? summary.source() : StoredDefinitions.sourceName(store);
    }

    /** The store's marks, and those that it has lost altogether. */
    public Map<String, String> knownMarks() {
        Map<String, String> marks = new HashMap<>(read(WitnessNames.POSITION));
        if (!summary().lineage().leadsThrough(Lineage.Place.of(store))) {
            marks.clear();
        }
        marks.putAll(StoredPosition.read(store));
        return marks;
    }

    /** What the store has lost since a run last looked at it. */
    public List<Finding> findings() {
        WitnessSummary summary = summary();
        Map<String, String> edits = read(WitnessNames.EDITS);
        if (summary.lineage().branches().isEmpty()) {
            return List.of();
        }
        Lineage.Place place = Lineage.Place.of(store);
        if (!summary.lineage().leadsThrough(place)) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>(summary.lineage().findingsAfter(place));
        long lines = place.batch() < summary.batch()
                ? summary.read() - StoredLedger.read(store).read()
                : 0;
        if (lines > 0) {
            long from = Head.read(store)
                    .map(new PartialTimes(store)::startOfGapAfter)
                    .orElse(Long.MIN_VALUE);
            findings.add(Finding.ofPartial(
                    "the store has gone back by " + SafeText.number(lines)
                            + " lines, and the counts lack them until a run has read them again",
                    TimeSpans.of(new TimeSpan(from, Long.MAX_VALUE))));
        }
        if (!edits.isEmpty()) {
            findings.addAll(new WitnessedEdits(edits, job.pipeline(), store).lost());
        }
        return findings;
    }

    /** The click times at which the {@link #findings} make a count partial. */
    public TimeSpans partialTimesOf(Count count) {
        return findings().stream()
                .filter(finding ->
                        finding.counts().isEmpty() || finding.counts().contains(count.name()))
                .map(Finding::times)
                .reduce(TimeSpans.NONE, TimeSpans::plus);
    }

    /** Records the recounts and lifts that the store has now. */
    public void noteEdits() {
        var unused = use(witness -> {
            Changes changes = Changes.unguarded();
            new WitnessedEdits(witness.entries(WitnessNames.EDITS), job.pipeline(), store).addNewTo(changes);
            return witness.has(WitnessNames.SUMMARY) && witness.apply(changes);
        });
    }

    /** Leaves only the statements. Fails if the witness cannot be emptied, because the next run would take the reset for a loss. */
    public void clear() {
        job.witness().ifPresent(provider -> {
            try (Store witness = provider.open()) {
                Changes changes = Changes.unguarded().evenIfFull();
                witness.hashes().stream()
                        .filter(hash -> !HashNames.isOfStatements(hash))
                        .forEach(changes::drop);
                if (!changes.isEmpty()) {
                    witness.apply(changes);
                }
            }
        });
    }

    /** Makes some changes to the witness, if it can be written. */
    public void edit(BiConsumer<Store, Changes> writer) {
        var unused = use(witness -> {
            Changes changes = Changes.unguarded();
            writer.accept(witness, changes);
            return changes.isEmpty() || witness.apply(changes);
        });
    }

    private WitnessSummary summary() {
        return WitnessSummary.of(read(WitnessNames.SUMMARY));
    }

    private Map<String, String> read(String hash) {
        return use(witness -> witness.entries(hash)).orElse(Map.of());
    }

    private <T> Optional<T> use(Function<Store, T> work) {
        return job.witness().flatMap(provider -> {
            try (Store witness = provider.open()) {
                return Optional.of(work.apply(witness));
            } catch (Outage | Refusal e) {
                return Optional.empty();
            }
        });
    }
}
