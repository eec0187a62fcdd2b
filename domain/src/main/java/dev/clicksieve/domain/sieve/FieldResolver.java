package dev.clicksieve.domain.sieve;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.time.TimeRule;
import dev.clicksieve.domain.time.Timing;
import io.vavr.control.Either;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Works out the fields of a line when they are asked for. A derived field comes after its inputs, and a table's field
 * after the field that the table is keyed on.
 */
final class FieldResolver {
    private final Rules rules;
    private final TimeRule times;
    private final Map<String, Function<Fields, String>> derived = new HashMap<>();

    /** Each table's content must be {@link Rows}. */
    FieldResolver(Rules rules, TimeRule times) {
        this.rules = rules;
        this.times = times;
        for (DerivedField field : rules.pipeline().derived()) {
            derived.put(field.name(), field.compile(rules.pipeline()::decimalMarkOf));
        }
    }

    /** The fields of a line with these parsed values. */
    Fields fieldsOf(Map<String, String> parsed, Instant arrival) {
        return field -> find(field, parsed, arrival);
    }

    Either<Rejection, Instant> timeOf(Fields line, Instant arrival) {
        Timing timing = rules.pipeline().timing();
        return timing.isInLine() ? times.read(line.get(timing.field())) : times.check(arrival);
    }

    /** The fields of a line once a rule has blocked it. */
    Fields blockedBy(String rule, Fields line) {
        return field -> !rules.pipeline().fieldGraph().dependsOnTheRule(field)
                ? line.find(field)
                : Optional.of(derived.getOrDefault(field, unused -> rule).apply(blockedBy(rule, line)));
    }

    /** The fields of a line once it has been through a join. */
    Fields paired(Join join, Pairing pairing, Candidate before) {
        FieldGraph graph = rules.pipeline().fieldGraph();
        return field -> join.partnerFieldOf(field)
                .map(ofPartner -> Pairing.readerOf(ofPartner).apply(pairing))
                .orElseGet(() -> graph.joinOf(field).isEmpty() && graph.joinsBefore(List.of(field)) > 0
                        ? workOut(field, paired(join, pairing, before), before.time())
                        : before.fields().find(field));
    }

    private Optional<String> find(String field, Map<String, String> parsed, Instant arrival) {
        FieldGraph graph = rules.pipeline().fieldGraph();
        if (graph.joinOf(field).isPresent()) {
            return Optional.empty();
        } else if (graph.tableOf(field).isPresent() || derived.containsKey(field)) {
            return workOut(field, fieldsOf(parsed, arrival), arrival);
        } else if (field.equals(Fields.INPUT)) {
            return Optional.of(rules.pipeline().input().name());
        }
        return Optional.of(field.equals(Fields.RULE) ? "" : parsed.getOrDefault(field, ""));
    }

    /** The value of a table's field or of a derived one. */
    private Optional<String> workOut(String field, Fields line, Instant arrival) {
        Optional<Table> table = rules.pipeline().fieldGraph().tableOf(field);
        if (table.isEmpty()) {
            return Optional.of(requireNonNull(derived.get(field)).apply(line));
        }
        Rows rows = (Rows) rules.contentOf(table.get());
        int column = Case.indexOf(rows.columns(), table.get().columnOf(field).orElseThrow());
        return rowOf(line, arrival, table.get(), rows).map(row -> row.get(column));
    }

    /** A line that has no valid time has no row in force. */
    private Optional<List<String>> rowOf(Fields line, Instant arrival, Table table, Rows rows) {
        String key = table.keyOf(line.get(table.field()));
        return table.isDated()
                ? timeOf(line, arrival).toJavaOptional().flatMap(time -> Periods.rowAt(rows, table, key, time))
                : rows.row(key);
    }
}
