package dev.clicksieve.domain.count;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** The value of one {@link Measure} for some clicks. */
public sealed interface Total extends Serializable permits Total.Clicks, Total.Amount, Sketch {
    /** Merges this with another total of the same measure. The order and grouping of merges make no difference. */
    Total plus(Total other);

    /** The number that a row shows: a {@code Long}, or for a sum a {@code BigDecimal}. */
    Number number();

    /** Merges two lists of totals, measure by measure. */
    static List<Total> plusEach(List<Total> some, List<Total> others) {
        Total[] sums = new Total[some.size()];
        Arrays.setAll(sums, measure -> some.get(measure).plus(others.get(measure)));
        return List.of(sums);
    }

    /** Merges any number of totals of one measure into the first. It copies a sketch once, and not for each. */
    static Total sum(Total first, List<Total> others) {
        if (first instanceof Sketch sketch && others.size() > 1) {
            Sketch.Builder all = new Sketch.Builder().add(sketch);
            others.forEach(other -> all.add((Sketch) other));
            return all.build();
        }
        Total sum = first;
        for (Total other : others) {
            sum = sum.plus(other);
        }
        return sum;
    }

    /** A number of clicks. */
    record Clicks(long value) implements Total {
        @Override
        public Total plus(Total other) {
            return new Clicks(value + ((Clicks) other).value);
        }

        @Override
        public Number number() {
            return value;
        }
    }

    /** An exact decimal sum. */
    record Amount(BigDecimal value) implements Total {
        @Override
        public Total plus(Total other) {
            return new Amount(value.add(((Amount) other).value));
        }

        @Override
        public Number number() {
            return value;
        }
    }
}
