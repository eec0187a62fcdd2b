package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some line passes an {@code only}. A rule may well be meant for rare lines, so its {@code only} is reported early only
 * if a value fails by its case alone.
 *
 * @param rule such as {@code limit spam}, or empty text for the pipeline's own {@code only}
 * @param tests one for each condition
 */
record OnlyHolds(String rule, List<Only> conditions, List<Predicate<Fields>> tests) implements Expectation {
    private static final long FEWEST_FAILURES_OF_A_RULE = 100_000;

    /** Returns nothing where there is no condition. */
    static Optional<Expectation> of(String rule, List<Only> conditions, Pipeline pipeline) {
        List<Predicate<Fields>> tests = conditions.stream()
                .map(only -> Only.allOf(List.of(only), pipeline::decimalMarkOf))
                .toList();
        return conditions.isEmpty() ? Optional.empty() : Optional.of(new OnlyHolds(rule, conditions, tests));
    }

    static List<Expectation> ofRules(Pipeline pipeline) {
        List<Expectation> all = new ArrayList<>();
        BiConsumer<String, List<Only>> add =
                (rule, only) -> of(rule, only, pipeline).ifPresent(all::add);
        pipeline.derived().forEach(field -> add.accept("field " + field.name(), field.only()));
        pipeline.blacklists().forEach(list -> add.accept("blacklist " + list.name(), list.only()));
        pipeline.joins().forEach(join -> add.accept(join.title(), join.only()));
        pipeline.limits().forEach(limit -> add.accept("limit " + limit.name(), limit.only()));
        // A table that only counts use is tested on counted lines, which say nothing about the blocked ones.
        List<Count> counts = pipeline.counts().stream()
                .filter(count -> !count.seesRules() || !asksATable(count, pipeline))
                .toList();
        counts.forEach(count -> add.accept("count " + count.name(), count.only()));
        for (Count count : counts) {
            count.aggregated()
                    .forEach(one -> add.accept("measure " + one.name() + " of count " + count.name(), one.only()));
        }
        return all;
    }

    @Override
    public String id() {
        return "only " + rule + conditions;
    }

    @Override
    public List<String> fields() {
        return Only.fieldsOf(conditions).toList();
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        return Finding.of(firstFailed(line) == tests.size());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        String field = conditions.get(firstFailed(line)).field();
        return sampleOf(field, line.get(field));
    }

    @Override
    public boolean isBroken(Evidence evidence) {
        return Expectation.super.isBroken(evidence)
                && (rule.isEmpty()
                        || (evidence.met() == 0
                                && (evidence.failed() >= FEWEST_FAILURES_OF_A_RULE
                                        || evidence.samples().stream().anyMatch(this::isWantedInAnotherCase))));
    }

    @Override
    public boolean isInDoubt(Evidence evidence) {
        return rule.isEmpty() ? Expectation.super.isInDoubt(evidence) : evidence.met() == 0;
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "none of " + evidence.lines() + " has passed "
                + (rule.isEmpty() ? "the pipeline's 'only'" : "the 'only' of " + rule) + ", with values "
                + evidence.examples() + "; it asks that "
                + SafeText.excerpt(conditions.stream().map(Only::toString).collect(Collectors.joining(" and ")), 200)
                + ", so check its values and their case";
    }

    private int firstFailed(Fields line) {
        int index = 0;
        while (index < tests.size() && tests.get(index).test(line)) {
            index++;
        }
        return index;
    }

    private boolean isWantedInAnotherCase(String sample) {
        return conditions.stream()
                .anyMatch(only -> only.condition() instanceof Condition.OneOf wanted
                        && wanted.values().stream()
                                .anyMatch(value -> sampleOf(only.field(), value).equalsIgnoreCase(sample)));
    }

    private static boolean asksATable(Count count, Pipeline pipeline) {
        return Stream.concat(count.only().stream(), count.aggregated().stream().flatMap(one -> one.only().stream()))
                .flatMap(only -> pipeline.fieldGraph().tablesBehind(only.field()))
                .findAny()
                .isPresent();
    }

    private static String sampleOf(String field, String value) {
        return field + " " + SafeText.quoted(value);
    }
}
