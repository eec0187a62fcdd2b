package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which fields are worked out from which, by a derivation, a look-up in a table or a join. */
public record FieldGraph(List<DerivedField> derived, List<Table> tables, List<Join> joins) {
    /** The table that adds this field, if any does. */
    public Optional<Table> tableOf(String field) {
        for (Table table : tables) {
            if (table.columnOf(field).isPresent()) {
                return Optional.of(table);
            }
        }
        return Optional.empty();
    }

    /** The join that adds this field, if any does. */
    public Optional<Join> joinOf(String field) {
        return joins.stream()
                .filter(join -> join.partnerFieldOf(field).isPresent())
                .findFirst();
    }

    /** The partner's own field that a join's field holds. */
    Optional<String> fieldOfPartner(String field) {
        return joinOf(field).flatMap(join -> join.partnerFieldOf(field)).filter(name -> !name.equals(Join.DELAY));
    }

    /** What counts and output show for a field whose row or partner is missing. It is empty for any other field. */
    public Optional<String> shownIfMissed(String field) {
        return tableOf(field).map(Table::missing).or(() -> joinOf(field).map(join -> Fields.UNKNOWN));
    }

    /** How many of the joins a line must have been through before these fields are known. */
    public int joinsBefore(List<String> fields) {
        return fields.stream()
                .flatMap(field -> dependenciesOf(field).stream())
                .flatMap(field -> joinOf(field).stream())
                .mapToInt(join -> joins.indexOf(join) + 1)
                .max()
                .orElse(0);
    }

    /** The definition of this field, if it is a derived one. It hides any field of that name in the line. */
    public Optional<DerivedField> derivedField(String field) {
        return derived.stream().filter(other -> other.name().equals(field)).findFirst();
    }

    /** The fields that this one is worked out from. A parsed field has none. */
    public List<String> inputsOf(String field) {
        return tableOf(field)
                .map(table -> List.of(table.field()))
                .or(() -> joinOf(field)
                        .map(join -> Stream.concat(fieldOfPartner(field).stream(), join.mine().stream())
                                .toList()))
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
