package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.text.FieldValues;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells a field that is empty because a look-up behind it has missed from one that is meant to be empty. A sum reports
 * the first, so that no click is free unnoticed.
 */
public record Misses(Pipeline pipeline) {

    /** Prepares the test that a miss has left this field without a value. */
    public Predicate<Fields> emptying(String field) {
        if (pipeline.fieldGraph().shownIfMissed(field).isPresent()) {
            return line -> line.find(field).isEmpty();
        }
        return derivedFromALookUp(field).map(this::emptying).orElse(line -> false);
    }

    /** The fields that {@link #emptying} reads. There are none if no table or join is behind the field. */
    public List<String> fieldsReadFor(String field) {
        if (pipeline.fieldGraph().shownIfMissed(field).isPresent()) {
            return List.of(field);
        }
        return derivedFromALookUp(field).stream()
                .flatMap(derived -> Stream.of(
                        Stream.of(field),
                        Only.fieldsOf(derived.only()),
                        derived.fields().stream().flatMap(input -> fieldsReadFor(input).stream())))
                .flatMap(fields -> fields)
                .distinct()
                .toList();
    }

    /** A condition that fails is a good reason to be empty, unless it fails by a miss. */
    private Predicate<Fields> emptying(DerivedField field) {
        Predicate<Fields> lacksAReason = line -> FieldValues.isMissing(line.get(field.name()));
        Predicate<Fields> hasAMiss = line -> false;
        for (Only only : field.only()) {
            Predicate<Fields> holds = Only.allOf(List.of(only), pipeline::decimalMarkOf);
            lacksAReason = lacksAReason.and(holds.or(emptying(only.field())));
            hasAMiss = hasAMiss.or(holds.negate());
        }
        for (String input : field.from()) {
            hasAMiss = hasAMiss.or(emptying(input));
        }
        return lacksAReason.and(hasAMiss);
    }

    private Optional<DerivedField> derivedFromALookUp(String field) {
        FieldGraph graph = pipeline.fieldGraph();
        return graph.derivedField(field)
                .filter(unused -> graph.dependenciesOf(field).stream()
                        .anyMatch(input -> graph.shownIfMissed(input).isPresent()));
    }
}
