package dev.clicksieve.domain.count;

import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Optional;

/** One number that a count keeps for each of its cells. */
public sealed interface Measure extends Serializable {
    /** The field that the measure reads, or empty text if it reads none. */
    String field();

    /** The total of no clicks. */
    Total identity();

    /** The total of one click whose field has this value, or nothing if the measure cannot add that value. */
    Optional<Total> totalOf(String value, DecimalMark decimalMark);

    /** The number of clicks. */
    record Clicks() implements Measure {
        @Override
        public String field() {
            return "";
        }

        @Override
        public Total identity() {
            return new Total.Clicks(0);
        }

        @Override
        public Optional<Total> totalOf(String value, DecimalMark decimalMark) {
            return Optional.of(new Total.Clicks(1));
        }
    }

    /** The exact sum of a field. A missing value adds nothing. */
    record Sum(String field) implements Measure {

        @Override
        public Total identity() {
            return new Total.Amount(BigDecimal.ZERO);
        }

        @Override
        public Optional<Total> totalOf(String value, DecimalMark decimalMark) {
            return decimalMark
                    .parse(value)
                    .map(number -> identity().plus(new Total.Amount(number)))
                    .or(() -> Optional.of(identity()).filter(unused -> FieldValues.isMissing(value)));
        }
    }

    /** An estimate of how many distinct values a field has. A missing value does not count as a distinct value. */
    record Distinct(String field) implements Measure {
        @Override
        public Total identity() {
            return Sketch.EMPTY;
        }

        @Override
        public Optional<Total> totalOf(String value, DecimalMark decimalMark) {
            return Optional.of(FieldValues.isMissing(value) ? Sketch.EMPTY : Sketch.of(value));
        }
    }
}
