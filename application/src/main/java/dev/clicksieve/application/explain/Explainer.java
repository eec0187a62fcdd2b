package dev.clicksieve.application.explain;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.evaluation.PlainLineSplitter;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.query.ResultStore;
import dev.clicksieve.application.query.StoredRules;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.JoinedLine;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.RememberedLimits;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Candidate;
import dev.clicksieve.domain.sieve.Judgement;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import io.vavr.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Judges a few lines with the plain functions, and puts each judgement into words. It writes nothing. */
final class Explainer implements AutoCloseable {
    private final Pipeline pipeline;
    private final ResultStore results;
    private final CurrentReferences<Reference> references;
    private final BulkLookups lookups;
    private final ExplainedJoins joins;
    private final RememberedLimits limits;

    private record Line(String place, LogLine line, Map<String, String> ownFields, Sieve sieve) {
        Optional<Candidate> after(List<Pairing> pairings) {
            return sieve.screen(line, pairings).orElseThrow().toJavaOptional();
        }
    }

    /**
     * @param lists has the stored lists and tables
     * @param results has the state of the limits and counts, and is asked only if a line gets that far
     */
    Explainer(Job job, ResultStore lists, ResultStore results) {
        this.pipeline = job.pipeline();
        this.results = results;
        references = CurrentReferences.searching(job, lists);
        lookups = new BulkLookups(
                new Rules(pipeline, references.refresh(), job.clock().instant()));
        joins = new ExplainedJoins(pipeline, results);
        Lazy<LimitStates> states = Lazy.of(results::limitStates);
        Lazy<StoredRules> rules = Lazy.of(results::rules);
        limits = new RememberedLimits(
                pipeline.limits(),
                (limit, key, page) ->
                        storedUsageOf(key, page, limit, rules.get().limit(limit), states),
                (limit, value) -> states.get().bansOn(rules.get().limit(limit), value));
    }

    /** Explains the first records, by places such as {@code clicks.csv:2}. The slices start at their files' tops. */
    Map<String, Explanation> explain(List<Slice> slices, int most) {
        List<Line> lines = firstRecordsOf(slices, most);
        Map<String, Explanation> explanations = new LinkedHashMap<>();
        lines.forEach(line -> explanations.put(line.place(), explain(line)));
        return explanations;
    }

    @Override
    public void close() {
        try (references) {
            lookups.close();
        }
    }

    private List<Line> firstRecordsOf(List<Slice> slices, int most) {
        List<Line> lines = new ArrayList<>();
        Map<String, Long> linesBefore = new HashMap<>();
        for (int i = 0; i < slices.size() && lines.size() < most; i++) {
            Slice slice = slices.get(i);
            Sieve sieve = new Sieve(lookups.rules(), slice.layout());
            long before = linesBefore.getOrDefault(slice.origin(), 0L);
            long read = PlainLineSplitter.split(slice, lookups.rules().now(), line -> {
                if (lines.size() < most) {
                    String place = slice.origin() + ":" + (before + line.number());
                    sieve.parse(line)
                            .map(parsed -> parsed.map(Candidate::parsed).getOrElse(Map.of()))
                            .ifPresent(fields -> lines.add(new Line(place, line, fields, sieve)));
                }
            });
            linesBefore.put(slice.origin(), before + read);
        }
        return lines;
    }

    private Explanation explain(Line line) {
        List<JoinedLine> keys = new ArrayList<>();
        List<Pairing> pairings = new ArrayList<>();
        for (Join join : pipeline.joins()) {
            withTables(() -> line.after(pairings).map(click -> line.sieve().joinKeysOf(click, join)))
                    .ifPresent(reached -> {
                        keys.add(reached);
                        pairings.add(joins.pair(join, reached));
                    });
        }
        Optional<LimitedClick> click = withTables(() -> line.after(pairings).map(line.sieve()::limitKeysOf));
        List<String> usages = click.map(reached -> UsageText.ofEach(pipeline, reached, limits.statesOf(reached)))
                .orElse(List.of());
        Decision decision = click.map(limits::decide).orElse(Decision.PASSED);
        List<String> shown = decision.kind() == Decision.Kind.BANNED ? List.of() : usages;
        return withTables(() -> {
            Judgement judgement = line.sieve()
                    .judge(line.line(), pairings, unused -> decision)
                    .orElseThrow();
            List<String> ofJoins = IntStream.range(0, pairings.size())
                    .mapToObj(i ->
                            joins.inWords(pipeline.joins().get(i), keys.get(i), pairings.get(i), judgement.fields()))
                    .toList();
            return new ExplanationSteps(
                            lookups.rules(), judgement, line.ownFields(), ofJoins, shown, results::isExpired)
                    .all();
        });
    }

    private <T> T withTables(Supplier<T> pureFunction) {
        return lookups.map(List.of(pureFunction), Supplier::get).get(0);
    }

    /** What is stored under other keys, or by another kind of limit, says nothing of this click. */
    private static Optional<Usage> storedUsageOf(
            LimitKey key, long page, Limit limit, Limit inStore, Lazy<LimitStates> states) {
        Usage none = limit.kind().noUsage();
        return inStore.by().equals(limit.by()) && inStore.kind().noUsage().equals(none)
                ? states.get().usageOf(inStore, key, page)
                : Optional.of(none);
    }
}
