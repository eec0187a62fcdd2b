package dev.clicksieve.storage.definitions;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.ledger.StoredLedger;
import dev.clicksieve.storage.ledger.StoredPosition;
import dev.clicksieve.storage.ledger.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stores the definition of each count, limit and stored list, and refuses a pipeline that has changed one. Going on
 * would mix two meanings in one number.
 */
public final class StoredDefinitions {
    private static final String SOURCE = "source";

    private StoredDefinitions() {}

    /**
     * Refuses a pipeline that has changed what a stored count, limit, ban or list means, unless the job accepts that.
     */
    public static void check(Job job, Store store) {
        Map<String, String> stored = new RenamePlan(job, store).requireCertain().definitions();
        changesOf(job.pipeline(), stored, store).requireAccepted(job.options().acceptedMeanings());
    }

    /** Refuses a pipeline that has changed what the entries of a stored list mean. */
    public static void checkLists(Pipeline pipeline, Store store) {
        changesOf(pipeline.withCounts(List.of()).withLimits(List.of()), store.entries(HashNames.DEFINITIONS), store)
                .requireAccepted(Set.of());
    }

    private static MeaningChanges changesOf(Pipeline pipeline, Map<String, String> stored, Store store) {
        Map<String, String> binding = new HashMap<>(stored);
        for (Blacklist list : pipeline.blacklists()) {
            String name = Definitions.nameOf(list);
            // A list may start to ignore case, because its entries are still stored as they were typed.
            Meaning heedingCase = Meaning.of(Definitions.meaning(pipeline, list, false));
            if (stored.containsKey(name)
                    && (Meaning.of(stored.get(name)).agreesWith(heedingCase) || !store.has(HashNames.entries(list)))) {
                binding.remove(name);
            }
        }
        return MeaningChanges.between(binding, pipeline);
    }

    /** Whether the stored rows of a count have the same fields and windows as the pipeline gives it. */
    public static boolean hasSameKeys(Pipeline pipeline, Count count, Store store) {
        String stored = Reads.text(store, HashNames.DEFINITIONS, Definitions.nameOf(count));
        Meaning after = Meaning.of(requireNonNull(Definitions.of(pipeline).get(Definitions.nameOf(count))));
        return stored.isEmpty()
                || Meaning.of(stored)
                        .hasSame(after, "by", "window", "zone", Definitions.OWN_ZONE, Definitions.ZONE_FIELD);
    }

    /**
     * How the values of each of a count's {@link Count#aggregated} measures are stored, which differs from the pipeline
     * if a measure has changed its kind.
     */
    public static List<Aggregate> storedAggregatesOf(Count count, Store store) {
        Map<String, String> stored = store.entries(HashNames.DEFINITIONS);
        return count.aggregated().stream()
                .map(measure -> Optional.ofNullable(stored.get(Definitions.nameOf(count, measure)))
                        .map(meaning -> Meaning.of(meaning).asMeasure(measure.name()))
                        .map(was -> was instanceof Measure.Aggregated aggregated ? aggregated : Measure.lines(""))
                        .orElse(measure)
                        .aggregate())
                .toList();
    }

    public static Set<String> counts(Store store) {
        return rulesIn(store)
                .filter(rule -> rule.kind() == RuleName.Kind.COUNT)
                .map(RuleName::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static void forget(String count, PendingCommit commit) {
        rulesIn(commit.store())
                .filter(rule -> rule.count().equals(count))
                .forEach(rule -> LastRun.forget(rule, commit.changes()));
    }

    /** The names of all measures that a count has ever had. */
    public static List<String> measuresOf(Count count, Store store) {
        return rulesIn(store)
                .filter(rule -> rule.isMeasureOf(count.name()))
                .map(RuleName::name)
                .toList();
    }

    /** Refuses a source other than the one that the stored lines came from. */
    public static void checkSource(Pipeline pipeline, SourceIdentity source, Store store) {
        String stored = sourceName(store);
        if (!stored.isEmpty()
                && !stored.equals(source.name())
                && StoredLedger.read(store).read() > 0
                && !source.continues(stored, StoredPosition.read(store))) {
            throw SourceIdentity.refusalOfAnother(pipeline.name(), stored, source.name());
        }
    }

    public static String sourceName(Store store) {
        return Reads.text(store, HashNames.DEFINITIONS, SOURCE);
    }

    /** Stores the definitions after a {@link #check}, and warns of each limit that has not seen the lines so far. */
    public static void writeTo(PendingCommit commit, Job job, Optional<SourceIdentity> source, Warnings warnings) {
        Pipeline pipeline = job.pipeline();
        Changes changes = commit.changes();
        LastRun lastRun = new LastRun(commit.store().entries(HashNames.DEFINITIONS));
        limitsThatLackClicks(pipeline, lastRun, commit.store())
                .forEach(sentence -> warnings.add(sentence + "; a recount of that window takes them in"));
        lastRun.replaceWith(pipeline, changes);
        Definitions.of(pipeline).forEach((name, meaning) -> changes.put(HashNames.DEFINITIONS, name, meaning));
        source.ifPresent(identity -> changes.put(HashNames.DEFINITIONS, SOURCE, identity.name()));
    }

    /** A sentence for each limit that has not seen the lines that the store has counted. */
    static Stream<String> limitsThatLackClicks(Pipeline pipeline, LastRun lastRun, Store store) {
        // Definitions that have vanished from the store say nothing of which limits are new.
        return pipeline.limits().stream()
                .map(limit -> RuleName.ofLimit(limit.name()))
                .filter(limit -> !lastRun.had(limit)
                        && !lastRun.definitions().isEmpty()
                        && StoredLedger.read(store).read() > 0)
                .map(
                        limit -> limit
                                + (lastRun.definitions().containsKey(limit.toString())
                                        ? " is back, and its open window lacks the clicks that were read without it"
                                        : " is new, so its open window starts from zero, without the clicks that were read before"));
    }

    /** Stores only the definitions that have these names. */
    public static void writeTo(Changes changes, Pipeline pipeline, List<String> names) {
        Map<String, String> meanings = Definitions.of(pipeline);
        names.forEach(name -> changes.put(HashNames.DEFINITIONS, name, requireNonNull(meanings.get(name))));
        LastRun.add(pipeline, names, changes);
    }

    private static Stream<RuleName> rulesIn(Store store) {
        return RuleName.among(store.entries(HashNames.DEFINITIONS));
    }
}
