package dev.clicksieve.storage.definitions;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.StoredRules;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKind;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.storage.hashes.HashNames;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the counts and limits back from their stored definitions, as far as a reader needs them. */
public final class HashRules implements StoredRules {
    private final Pipeline pipeline;
    private final Store store;
    private final Map<String, String> stored;
    private final RenamePlan renames;
    private final MeaningChanges changes;

    public HashRules(Job job, Store store) {
        this.pipeline = job.pipeline();
        this.store = store;
        this.stored = store.entries(HashNames.DEFINITIONS);
        this.renames = new RenamePlan(job, stored);
        this.changes = MeaningChanges.between(renames.definitions(), pipeline.withBlacklists(List.of()));
    }

    @Override
    public Optional<CountAsStored> count(String name) {
        RuleName inStore = RuleName.ofCount(nameOfCount(name));
        Optional<Count> own = pipeline.count(name);
        // A new count may have the name that the next run takes from a stored one.
        MeaningChanges ofRows = inStore.name().equals(name) && renames.renamed().containsKey(inStore)
                ? MeaningChanges.between(stored, pipeline)
                : changes;
        List<String> changed = Stream.concat(
                        ofRows.ofCount(name).stream().map(MeaningChange::inWords), renamedMeasuresOf(inStore))
                .toList();
        return meaningOf(inStore)
                .filter(unused -> own.isEmpty() || !changed.isEmpty())
                .map(meaning -> new CountAsStored(
                        countOf(own.orElseGet(() -> Count.of(name)), inStore, meaning),
                        meaning.text("zone").map(ZoneId::of).orElseGet(pipeline::zone),
                        changed))
                .or(() -> own.map(count -> new CountAsStored(count, pipeline.zone(), List.of())));
    }

    @Override
    public String nameOfCount(String name) {
        return renames.earlierNameOf(RuleName.ofCount(name)).name();
    }

    @Override
    public Limit limit(Limit limit) {
        RuleName inStore = renames.earlierNameOf(RuleName.ofLimit(limit.name()));
        Optional<Meaning> meaning = meaningOf(inStore);
        List<String> by = meaning.map(known -> spelled(known.by(), limit.by())).orElseGet(limit::by);
        LimitKind kind = meaning.map(known -> kindOf(known, limit)).orElseGet(limit::kind);
        WindowZone zone = meaning.map(Meaning::zone).orElseGet(limit::zone);
        return new Limit(
                inStore.name(),
                by,
                limit.max(),
                kind,
                zone,
                limit.ban(),
                limit.remember(),
                limit.observes(),
                limit.only());
    }

    @Override
    public List<String> edits() {
        return Stream.of(
                        renames.renamed().entrySet().stream()
                                .filter(names -> renames.isWanted(names.getValue()))
                                .map(names -> inWords(names) + ", and the next run keeps its state under that name"),
                        changes.all().stream()
                                .map(change -> change.inWords() + "; a run of this file would be refused"),
                        StoredDefinitions.limitsThatLackClicks(pipeline, new LastRun(renames.definitions()), store)
                                .map(sentence ->
                                        sentence + "; that holds from the next run on, until a recount of that window"))
                .flatMap(sentences -> sentences)
                .toList();
    }

    private Stream<String> renamedMeasuresOf(RuleName count) {
        return renames.renamed().entrySet().stream()
                .filter(names -> names.getKey().isMeasureOf(count.name()))
                .map(HashRules::inWords);
    }

    private static String inWords(Map.Entry<RuleName, RuleName> names) {
        return names.getKey() + " has been renamed to " + names.getValue().name();
    }

    /** @param own gives the name, and whatever is no part of a meaning */
    private Count countOf(Count own, RuleName inStore, Meaning meaning) {
        Count count = Count.of(own.name(), spelled(meaning.by(), own.by()).toArray(String[]::new))
                .per(meaning.window())
                .following(meaning.zone())
                .keeping(meaning.window().isZero() ? Duration.ZERO : own.keep())
                .summing(meaning.text("sum").orElse(""))
                .withDistinct(meaning.text("distinct").orElse(""));
        for (RuleName measure : new LastRun(stored).measuresOf(inStore)) {
            count = count.measuring(meaningOf(measure).orElseThrow().asMeasure(measure.name()));
        }
        return count;
    }

    private Optional<Meaning> meaningOf(RuleName rule) {
        return Optional.ofNullable(stored.get(rule.toString())).map(Meaning::of);
    }

    private static LimitKind kindOf(Meaning meaning, Limit own) {
        Duration per = meaning.window();
        String sum = spelled(meaning.text("sum").orElse(""), List.of(own.sum()));
        if (meaning.text("within").isPresent()) {
            return new LimitKind.Sliding(per);
        }
        return meaning.text("distinct")
                .<LimitKind>map(field -> new LimitKind.Distinct(
                        spelled(field, own.distinctField().stream().toList()), per))
                .orElseGet(() ->
                        sum.isEmpty() ? new LimitKind.Windowed(per) : new LimitKind.Budget(sum, per, own.warnAt()));
    }

    private static List<String> spelled(List<String> fields, List<String> asInThePipeline) {
        return fields.stream().map(field -> spelled(field, asInThePipeline)).toList();
    }

    /** A name whose case does not matter is stored in lower case. */
    private static String spelled(String field, List<String> asInThePipeline) {
        int index = Case.indexOf(asInThePipeline, field);
        return index < 0 ? field : asInThePipeline.get(index);
    }
}
