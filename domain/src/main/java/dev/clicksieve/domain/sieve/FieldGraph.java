package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which fields are worked out from which, by a derivation or by a look-up in a table. */
public record FieldGraph(List<DerivedField> derived, List<Table> tables) {
    /** The table that adds this field, if any does. */
    public Optional<Table> tableOf(String field) {
        for (Table table : tables) {
            if (table.columnOf(field).isPresent()) {
                return Optional.of(table);
            }
        }
        return Optional.empty();
    }

    /** The definition of this field, if it is a derived one. It hides any field of that name in the line. */
    public Optional<DerivedField> derivedField(String field) {
        return derived.stream().filter(other -> other.name().equals(field)).findFirst();
    }

    /** The fields that this one is worked out from. A parsed field has none. */
    public List<String> inputsOf(String field) {
        return tableOf(field)
                .map(table -> List.of(table.field()))
                .or(() -> derivedField(field).map(DerivedField::fields))
                .orElse(List.of());
    }

    /** A field and all that it is worked out from. */
    Set<String> dependenciesOf(String field) {
        Set<String> found = new HashSet<>(Set.of(field));
        for (Deque<String> open = new ArrayDeque<>(found); !open.isEmpty(); ) {
            inputsOf(open.remove()).stream().filter(found::add).forEach(open::add);
        }
        return found;
    }

    /** Whether a field is {@link Fields#RULE} or is derived from it, and so is known only once a line is judged. */
    public boolean dependsOnTheRule(String field) {
        return field.equals(Fields.RULE) || inputsOf(field).stream().anyMatch(this::dependsOnTheRule);
    }

    /** The tables that a field depends on, in the order in which they must be asked. */
    public Stream<Table> tablesBehind(String field) {
        return Stream.concat(inputsOf(field).stream().flatMap(this::tablesBehind), tableOf(field).stream());
    }
}
