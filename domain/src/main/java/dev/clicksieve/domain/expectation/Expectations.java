package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.expectation.Verifier.Scope;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the expectations of a pipeline. */
public final class Expectations {
    private Expectations() {}

    /** Makes a verifier without evidence for each expectation that the lines of the pipeline's input can meet. */
    public static List<Verifier> of(Pipeline pipeline) {
        List<Verifier> all = new ArrayList<>();
        Predicate<Expectation> needsNoRule =
                expectation -> expectation.fields().stream().noneMatch(pipeline.fieldGraph()::dependsOnTheRule);
        Set<Table> ofOnly = tablesBehind(Only.fieldsOf(pipeline.only()), pipeline);
        Set<Table> ofRules = tablesBehind(pipeline.needs().fieldsOfRules(), pipeline);
        ofParsedLines(pipeline).forEach(one -> all.add(new Verifier(one, Scope.PARSED)));
        ofFieldsAndRules(pipeline).stream()
                .filter(needsNoRule)
                .filter(one -> pipeline.fieldGraph().joinsBefore(one.fields()) == 0)
                .forEach(one -> all.add(
                        new Verifier(one, scopeOf(tablesBehind(one.fields().stream(), pipeline), ofOnly, ofRules))));
        IdsAreReal.ofJoins(pipeline).forEach(one -> all.add(new Verifier(one, Scope.SELECTED)));
        ofScreenedLines(pipeline).forEach(one -> all.add(new Verifier(one, Scope.SCREENED)));
        IdsAreReal.ofCounts(pipeline).filter(needsNoRule).forEach(one -> all.add(new Verifier(one, Scope.SCREENED)));
        all.removeIf(verifier -> !verifier.expectation().fields().stream().allMatch(pipeline::canSupply));
        return all;
    }

    private static List<Expectation> ofParsedLines(Pipeline pipeline) {
        List<Expectation> all = new ArrayList<>();
        requiredOwnFields(pipeline).forEach(field -> all.add(new FieldIsLogged(field, isAnInput(field, pipeline))));
        LineIsNotWrapped.of(pipeline.format()).ifPresent(all::add);
        OnlyHolds.of("", pipeline.only(), pipeline).ifPresent(all::add);
        return all;
    }

    private static List<Expectation> ofFieldsAndRules(Pipeline pipeline) {
        List<Expectation> all = new ArrayList<>();
        pipeline.derived().forEach(field -> all.add(FieldIsDerived.of(field, pipeline)));
        pipeline.derived().forEach(field -> ProxiesAreTrusted.of(field).ifPresent(all::add));
        if (pipeline.timing().isInLine()) {
            firstWithShortWindows(pipeline)
                    .ifPresent(rule -> all.add(SomeValueFits.aTimeOfDay(pipeline.timing(), rule)));
        }
        pipeline.tables().forEach(table -> TableMatches.of(table, pipeline).ifPresent(all::add));
        pipeline.blacklists().stream()
                .filter(list -> list.match() == Match.IP)
                .forEach(list -> all.add(SomeValueFits.anAddress(list)));
        for (Limit limit : pipeline.limits()) {
            limit.demandFields().stream()
                    .distinct()
                    .forEach(field -> all.add(SomeValueFits.aNumber(limit, field, pipeline.decimalMarkOf(field))));
        }
        all.addAll(OnlyHolds.ofRules(pipeline));
        return all;
    }

    private static Stream<Expectation> ofScreenedLines(Pipeline pipeline) {
        Stream<Expectation> ofBudgets = pipeline.limits().stream()
                .filter(Limit::isBudget)
                .map(budget -> ChargeIsNotNegative.of(budget, pipeline));
        return Stream.of(
                        LocalTimeIsClear.of(pipeline.timing()),
                        IdsAreReal.ofLimits(pipeline),
                        ofBudgets,
                        ZoneIsKnown.of(pipeline))
                .flatMap(some -> some);
    }

    /** Names the first limit or count whose windows are shorter than a day. */
    private static Optional<String> firstWithShortWindows(Pipeline pipeline) {
        Map<String, Duration> lengths = new LinkedHashMap<>();
        pipeline.limits().forEach(limit -> lengths.put("limit " + limit.name(), limit.per()));
        pipeline.counts().forEach(count -> lengths.put("count " + count.name(), count.window()));
        lengths.values().removeIf(length -> length.isZero() || length.toDays() > 0);
        return lengths.keySet().stream().findFirst();
    }

    /** A field that is only one of several inputs, of which any may serve, can well be absent from every line. So can the time field of another source. */
    private static Stream<String> requiredOwnFields(Pipeline pipeline) {
        Set<String> alternatives = pipeline.derived().stream()
                .filter(DerivedField::hasAlternativeInputs)
                .flatMap(field -> field.from().stream())
                .collect(Collectors.toSet());
        Pipeline alone = pipeline.withOnlyItsInput();
        return alone.needs().ownFields().stream().filter(field -> !alternatives.contains(field));
    }

    private static boolean isAnInput(String field, Pipeline pipeline) {
        return pipeline.derived().stream().anyMatch(derived -> derived.from().contains(field));
    }

    private static Scope scopeOf(Set<Table> needed, Set<Table> ofOnly, Set<Table> ofRules) {
        if (!needed.isEmpty() && ofOnly.containsAll(needed)) {
            return Scope.PARSED;
        }
        return ofRules.containsAll(needed) ? Scope.SELECTED : Scope.SCREENED;
    }

    private static Set<Table> tablesBehind(Stream<String> fields, Pipeline pipeline) {
        return fields.distinct().flatMap(pipeline.fieldGraph()::tablesBehind).collect(Collectors.toSet());
    }
}
