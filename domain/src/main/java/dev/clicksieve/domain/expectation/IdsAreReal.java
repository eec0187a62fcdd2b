package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Ids;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A field that rules take for an id holds no {@link Ids#isPlaceholder placeholder}.
 *
 * @param effect says what the rules do with such a line
 */
record IdsAreReal(String field, List<Use> uses, String effect) implements StrictExpectation {
    /** One rule's use of a field, for the lines that pass some conditions. */
    record Use(String rule, String field, List<Only> only, Predicate<Fields> applies) {}

    static Stream<Expectation> ofLimits(Pipeline pipeline) {
        return byField(
                pipeline.limits().stream()
                        .flatMap(limit -> limit.by().stream()
                                .flatMap(field -> usesOf("limit " + limit.name(), field, limit.only(), pipeline))),
                "such clicks are not limited by ");
    }

    static Stream<Expectation> ofJoins(Pipeline pipeline) {
        return byField(
                pipeline.joins().stream()
                        .flatMap(join -> Stream.concat(
                                join.mine().stream()
                                        .flatMap(field -> usesOf(join.title(), field, join.only(), pipeline)),
                                join.theirs().stream()
                                        .flatMap(field -> usesOf(join.title(), field, join.to(), pipeline)))),
                "such lines neither find a partner nor serve as one in ");
    }

    static Stream<Expectation> ofCounts(Pipeline pipeline) {
        return byField(
                pipeline.counts().stream()
                        .flatMap(count ->
                                count.aggregated().stream().flatMap(measure -> usesOf(count, measure, pipeline))),
                "they are no distinct values in ");
    }

    @Override
    public String id() {
        return "ids " + field + " of " + rules();
    }

    @Override
    public List<String> fields() {
        return Stream.concat(Stream.of(field), uses.stream().flatMap(use -> Only.fieldsOf(use.only())))
                .distinct()
                .toList();
    }

    @Override
    public Optional<Symptom> symptom() {
        return Optional.of(Symptom.PLACEHOLDER);
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        return Ids.isPlaceholder(line.get(field))
                        && uses.stream().anyMatch(use -> use.applies().test(line))
                ? Finding.FAILED
                : Finding.NOT_APPLICABLE;
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "the field " + field + " has placeholders instead of ids, " + evidence.examples() + ", so " + effect
                + rules() + "; correct the sender, or map them to \"\" under fields if they are expected";
    }

    private String rules() {
        return uses.stream().map(Use::rule).distinct().collect(Collectors.joining(" and "));
    }

    private static Stream<Expectation> byField(Stream<Use> uses, String effect) {
        return uses
                .collect(Collectors.groupingBy(Use::field, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(ofField -> new IdsAreReal(ofField.getKey(), ofField.getValue(), effect));
    }

    private static Stream<Use> usesOf(Count count, Measure.Aggregated measure, Pipeline pipeline) {
        List<Only> only =
                Stream.concat(count.only().stream(), measure.only().stream()).toList();
        return measure.aggregate() instanceof Aggregate.Distinct distinct
                        && count.outcomesOf(measure).contains(Outcome.COUNTED)
                ? usesOf("count " + count.name(), distinct.field(), only, pipeline)
                : Stream.empty();
    }

    /** A placeholder empties a joined field, so it shows only in that field's inputs. */
    private static Stream<Use> usesOf(String rule, String field, List<Only> only, Pipeline pipeline) {
        return pipeline.fieldGraph()
                .derivedField(field)
                .filter(derived -> derived.derivation() instanceof Derivation.Join)
                .map(joined -> joined.from().stream().flatMap(input -> usesOf(rule, input, only, pipeline)))
                .orElseGet(() -> Stream.of(new Use(rule, field, only, Only.allOf(only, pipeline::decimalMarkOf))));
    }
}
