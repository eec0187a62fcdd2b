package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Works out the fields of a line when they are asked for. A derived field comes after its inputs, and a table's field
 * after the field that the table is keyed on.
 */
final class FieldResolver {
    private final Rules rules;
    private final Map<String, Function<Fields, String>> derived = new HashMap<>();

    /** Each table's content must be {@link Rows}. */
    FieldResolver(Rules rules) {
        this.rules = rules;
        for (DerivedField field : rules.pipeline().derived()) {
            derived.put(field.name(), field.compile(rules.pipeline()::decimalMarkOf));
        }
    }

    /** The fields of a line with these parsed values. */
    Fields fieldsOf(Map<String, String> parsed) {
        return field -> find(field, parsed);
    }

    /** The fields of a line once a rule has blocked it. */
    Fields blockedBy(String rule, Fields line) {
        return field -> !rules.pipeline().fieldGraph().dependsOnTheRule(field)
                ? line.find(field)
                : Optional.of(derived.getOrDefault(field, unused -> rule).apply(blockedBy(rule, line)));
    }

    private Optional<String> find(String field, Map<String, String> parsed) {
        Optional<Table> table = rules.pipeline().fieldGraph().tableOf(field);
        if (table.isPresent()) {
            Rows rows = (Rows) rules.contentOf(table.get());
            int column =
                    Case.indexOf(rows.columns(), table.get().columnOf(field).orElseThrow());
            String key = table.get().keyOf(fieldsOf(parsed).get(table.get().field()));
            return rows.row(key).map(row -> row.get(column));
        }
        if (field.equals(Fields.INPUT)) {
            return Optional.of(rules.pipeline().input().name());
        }
        Function<Fields, String> derive = derived.get(field);
        return Optional.of(
                derive != null
                        ? derive.apply(fieldsOf(parsed))
                        : field.equals(Fields.RULE) ? "" : parsed.getOrDefault(field, ""));
    }
}
