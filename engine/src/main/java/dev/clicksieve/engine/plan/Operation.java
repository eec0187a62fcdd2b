package dev.clicksieve.engine.plan;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.expectation.Symptom;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.sieve.Misses;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.Windowing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What an {@link Expression} does with its inputs. {@code check --plan} prints it in words. */
public sealed interface Operation {
    /** Says what it does with these inputs. */
    default String appliedTo(List<String> inputs) {
        return inputs.isEmpty() ? toString() : this + " of " + String.join(", ", inputs);
    }

    /** A plain function of one value, which runs once for each entry of a dictionary. */
    sealed interface OfValue extends Operation {
        UnaryOperator<String> compile();
    }

    /** A plain function of several values, which runs once for each combination of codes. */
    sealed interface OfValues extends Operation {
        Function<List<String>, String> compile();
    }

    /** A field that the format cuts out of the line. */
    record Parsed(String field) implements Operation {
        @Override
        public String toString() {
            return "field " + SafeText.quoted(field);
        }
    }

    record Constant(String text) implements Operation {
        @Override
        public String toString() {
            return SafeText.quoted(text);
        }
    }

    /** The rule that has blocked a line. */
    record Rule() implements Operation {
        @Override
        public String toString() {
            return Fields.RULE;
        }
    }

    /** The same value in another type. */
    record Convert() implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "the same as " + inputs.get(0);
        }
    }

    /** Finds all these parameters in one pass over a URL. */
    record Query(List<String> names) implements Operation {
        @Override
        public String toString() {
            return "parameters " + String.join(", ", names);
        }
    }

    record Parameter(String name) implements Operation {
        @Override
        public String toString() {
            return "parameter " + name;
        }
    }

    record UrlPath() implements Operation {
        @Override
        public String toString() {
            return "url-path";
        }
    }

    record Client(Derivation.ClientIp derivation) implements Operation {
        @Override
        public String toString() {
            return "client-ip";
        }
    }

    record Network(Derivation.Network derivation) implements Operation {
        @Override
        public String toString() {
            return "network";
        }
    }

    /** Makes one text of several, as {@link Derivation#combine} does. */
    record Combine(Derivation derivation, List<DecimalMark> marks) implements OfValues {
        @Override
        public Function<List<String>, String> compile() {
            return inputs -> derivation.combine(inputs, marks);
        }

        @Override
        public String appliedTo(List<String> inputs) {
            String all = String.join(", ", inputs);
            if (derivation instanceof Derivation.Product product) {
                return "the product of " + all + ", " + product.factor().toPlainString();
            }
            return (derivation instanceof Derivation.Join ? "join of " : "the first present of ") + all;
        }
    }

    /** Gives its first input where all the others, which are flags, hold. Elsewhere it is empty. */
    record Where() implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return inputs.get(0) + " only where " + String.join(", ", inputs.subList(1, inputs.size()));
        }
    }

    /**
     * Gives {@link Fields#UNKNOWN} if a miss has left a field empty, and otherwise nothing. Its inputs are {@link
     * Misses#fieldsReadFor} that field.
     */
    record UnknownIfMissed(Misses misses, String field) implements OfValues {

        @Override
        public Function<List<String>, String> compile() {
            List<String> names = misses.fieldsReadFor(field);
            Predicate<Fields> isMissed = misses.emptying(field);
            return inputs -> isMissed.test(name -> Optional.of(inputs.get(names.indexOf(name)))
                            .filter(value -> !value.equals(Expressions.MISSED)))
                    ? Fields.UNKNOWN
                    : "";
        }

        @Override
        public String appliedTo(List<String> inputs) {
            return "unknown if a look-up behind " + field + " has missed, by " + String.join(", ", inputs);
        }
    }

    /** Does what {@link FieldValues#normalize} does. */
    record Normalize() implements Operation {
        @Override
        public String toString() {
            return "the normal form";
        }
    }

    record Derive(Derivation derivation) implements OfValue {
        @Override
        public UnaryOperator<String> compile() {
            UnaryOperator<String> function = derivation.compile();
            return value -> FieldValues.normalize(function.apply(value));
        }

        @Override
        public String toString() {
            return derivation instanceof Derivation.Copy ? "the normal form" : derivation.definition();
        }
    }

    /** A derived field's map and fallback. */
    record Replace(DerivedField field) implements OfValue {
        @Override
        public UnaryOperator<String> compile() {
            return field::replace;
        }

        @Override
        public String appliedTo(List<String> inputs) {
            return inputs.get(0) + " after its map and default";
        }
    }

    record KeyOf(Table table) implements OfValue {
        @Override
        public UnaryOperator<String> compile() {
            return table::keyOf;
        }

        @Override
        public String toString() {
            return "lower case";
        }
    }

    /** Replaces the text that an enriched click has for a missed look-up. */
    record IfMissed(String shown, String replacement) implements OfValue {
        @Override
        public UnaryOperator<String> compile() {
            return value -> value.equals(shown) ? replacement : value;
        }
    }

    record Find(Table table) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "the row of table " + table.name() + " for " + inputs.get(0);
        }
    }

    /** Gives the key of the row that holds, as {@link Periods} has it. Its inputs are the index row, its key and the time. */
    record KeyInForce(String validFrom) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return inputs.get(1) + " with the latest " + SafeText.quoted(validFrom) + " of " + inputs.get(0)
                    + " at time " + inputs.get(2);
        }
    }

    /** One column of a row, or some text for a line whose key has no row. */
    record Cell(String column, String ifMissed) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "column " + SafeText.quoted(column) + " of " + inputs.get(0) + ", or else "
                    + SafeText.quoted(ifMissed);
        }
    }

    /** A field of the line's partner in the join with this index, or some text for a line that has none. */
    record OfPartner(int join, String field, String ifMissed) implements Operation {
        @Override
        public String toString() {
            return "field " + SafeText.quoted(field) + " of the partner in join " + (join + 1) + ", or else "
                    + SafeText.quoted(ifMissed);
        }
    }

    record Test(Condition condition, DecimalMark decimalMark) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "whether " + inputs.get(0) + " is " + SafeText.excerpt(condition.toString(), 80);
        }
    }

    record Shows(Symptom symptom) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            String finding = switch (symptom) {
                case MINUS -> " has a minus";
                case PLACEHOLDER -> " is a placeholder";
                case UNKNOWN_ZONE -> " is no zone";
            };
            return "whether " + inputs.get(0) + finding;
        }
    }

    /** Its inputs are the value and the click's time. */
    record Listed(Blacklist list) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "whether list " + list.name() + " has " + inputs.get(0) + " at time " + inputs.get(1);
        }
    }

    record Numeric(DecimalMark decimalMark) implements Operation {
        @Override
        public String toString() {
            return "the number";
        }
    }

    /** Its inputs are the value, and whether that is a placeholder. */
    record Token() implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "the hash of " + inputs.get(0) + ", unless " + inputs.get(1);
        }
    }

    /** Does what {@link Windowing#windowTimeOf} does. Its inputs are the zone's name and the click's time. */
    record LocalDate(Windowing days) implements Operation {
        @Override
        public String appliedTo(List<String> inputs) {
            return "the date of time " + inputs.get(1) + " in zone " + inputs.get(0);
        }
    }

    /** Without an input, it is the time of arrival. */
    record Time(Timing timing) implements Operation {
        @Override
        public String toString() {
            return timing.isInLine() ? "the time" : "the time of arrival";
        }
    }
}
