package dev.clicksieve.domain.condition;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A test of one value. Its {@code toString} says in words which values pass. */
@Api
public sealed interface Condition extends Serializable {
    /** Prepares the test, which must have no {@link #errors}. Many threads may use the result at once. */
    Predicate<String> compile(DecimalMark decimalMark);

    /** Says what is wrong with the test, in words that follow the name of its field. */
    List<String> errors();

    /** Whether the test reads the value as a number. */
    default boolean comparesNumbers() {
        return this instanceof Bound
                || (this instanceof Not not && not.other().comparesNumbers())
                || (this instanceof Both both
                        && (both.first().comparesNumbers() || both.second().comparesNumbers()));
    }

    static Condition oneOf(String... values) {
        return new OneOf(List.of(values));
    }

    /** Holds where a blacklist of this kind, with these entries, would block. */
    static Condition matching(Matching match, String... entries) {
        return new Matches(match, List.of(entries));
    }

    static Condition atLeast(BigDecimal min) {
        return new Bound(min, true);
    }

    static Condition atMost(BigDecimal max) {
        return new Bound(max, false);
    }

    default Condition and(Condition other) {
        return new Both(this, other);
    }

    default Condition negated() {
        return new Not(this);
    }

    /** A value with a comma is quoted, as it would read as two. */
    private static String listed(List<String> values) {
        return values.stream()
                .map(value -> value.contains(",") ? "'" + value + "'" : value)
                .collect(Collectors.joining(", "));
    }

    /** Holds for just these values. */
    record OneOf(List<String> values) implements Condition {
        public OneOf {
            values = values.stream().map(FieldValues::normalize).toList();
        }

        @Override
        public Predicate<String> compile(DecimalMark decimalMark) {
            return new HashSet<>(values)::contains;
        }

        @Override
        public List<String> errors() {
            return values.isEmpty() ? List.of("has no values, and would skip every line") : List.of();
        }

        @Override
        public String toString() {
            return "one of " + listed(values);
        }
    }

    /** Holds for the values that match one of the entries. */
    record Matches(Matching match, List<String> entries) implements Condition {
        @Override
        public Predicate<String> compile(DecimalMark decimalMark) {
            return match.anyOf(entries);
        }

        @Override
        public List<String> errors() {
            return entries.isEmpty()
                    ? List.of("has no entries, so no value would match")
                    : entries.stream()
                            .flatMap(entry -> match.errorIn(entry).stream())
                            .toList();
        }

        @Override
        public String toString() {
            return "a " + Case.fold(match.name()) + " match of " + listed(entries);
        }
    }

    /** Holds for the numbers on one side of a bound, which is included. */
    record Bound(BigDecimal bound, boolean isMinimum) implements Condition {
        @Override
        public Predicate<String> compile(DecimalMark decimalMark) {
            return value -> decimalMark
                    .parse(value)
                    .filter(number -> isMinimum ? number.compareTo(bound) >= 0 : number.compareTo(bound) <= 0)
                    .isPresent();
        }

        @Override
        public List<String> errors() {
            return List.of();
        }

        @Override
        public String toString() {
            return "a number of at " + (isMinimum ? "least " : "most ") + number();
        }

        private String number() {
            return bound.stripTrailingZeros().toPlainString();
        }
    }

    /** Holds where both tests hold. */
    record Both(Condition first, Condition second) implements Condition {
        @Override
        public Predicate<String> compile(DecimalMark decimalMark) {
            return first.compile(decimalMark).and(second.compile(decimalMark));
        }

        @Override
        public List<String> errors() {
            if (isRange() && ((Bound) first).bound().compareTo(((Bound) second).bound()) > 0) {
                return List.of("has a min above its max, so no value would pass");
            }
            return Stream.concat(first.errors().stream(), second.errors().stream())
                    .toList();
        }

        @Override
        public String toString() {
            return isRange()
                    ? "a number from " + ((Bound) first).number() + " to " + ((Bound) second).number()
                    : first + " and " + second;
        }

        private boolean isRange() {
            return first instanceof Bound min && second instanceof Bound max && min.isMinimum() && !max.isMinimum();
        }
    }

    /** Holds where the other test fails. */
    record Not(Condition other) implements Condition {
        @Override
        public Predicate<String> compile(DecimalMark decimalMark) {
            return other.compile(decimalMark).negate();
        }

        @Override
        public List<String> errors() {
            return other.errors();
        }

        @Override
        public String toString() {
            return "anything but (" + other + ")";
        }
    }
}
