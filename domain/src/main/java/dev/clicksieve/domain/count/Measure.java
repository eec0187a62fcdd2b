package dev.clicksieve.domain.count;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One column of a count. Start with {@link #lines}, {@link #sum}, {@link #distinct} or {@link #ratio}. */
@Api
public sealed interface Measure extends Serializable {
    /** The name is empty for a count's own clicks, sum and distinct values. */
    String name();

    /** Whether its values in several rows can be added up and subtracted, as those of lines and sums can. */
    default boolean addsUp() {
        return this instanceof Aggregated own && !(own.aggregate() instanceof Aggregate.Distinct);
    }

    static Aggregated lines(String name) {
        return new Aggregated(name, new Aggregate.Clicks(), List.of(), List.of());
    }

    static Aggregated sum(String name, String field) {
        return new Aggregated(name, new Aggregate.Sum(field), List.of(), List.of());
    }

    static Aggregated distinct(String name, String field) {
        return new Aggregated(name, new Aggregate.Distinct(field), List.of(), List.of());
    }

    static Ratio ratio(String name, String numerator, String denominator) {
        return new Ratio(name, numerator, denominator);
    }

    /**
     * A measure that lines are added to, and whose totals are stored.
     *
     * @param only narrows the count's own
     * @param outcomes replaces the count's own, unless it is empty
     */
    record Aggregated(String name, Aggregate aggregate, List<Only> only, List<Outcome> outcomes) implements Measure {
        public Aggregated {
            outcomes = outcomes.stream().distinct().sorted().toList();
        }

        /** Takes only the lines whose value of a field passes a test. */
        public Aggregated only(String field, Condition condition) {
            return new Aggregated(name, aggregate, new Only(field, condition).appendedTo(only), outcomes);
        }

        /** Takes the lines with these outcomes, whichever the count takes. */
        public Aggregated taking(Outcome... taken) {
            return new Aggregated(name, aggregate, only, List.of(taken));
        }

        /** Every field that the measure reads. */
        public Stream<String> fields() {
            return Stream.concat(
                    Only.fieldsOf(only), Stream.of(aggregate.field()).filter(field -> !field.isEmpty()));
        }
    }

    /** One measure divided by another. It is worked out from their totals when read, and never stored or averaged. */
    record Ratio(String name, String numerator, String denominator) implements Measure {
        /** Returns nothing over zero. */
        public Optional<BigDecimal> of(Function<String, BigDecimal> valueOfMeasure) {
            return Optional.of(valueOfMeasure.apply(denominator))
                    .filter(divisor -> divisor.signum() != 0)
                    .map(divisor -> valueOfMeasure.apply(numerator).divide(divisor, MathContext.DECIMAL128));
        }

        /** The same as a double. Whole numbers of 15 digits are exact as doubles, and those divide many times as fast. */
        public Optional<Double> asDouble(Function<String, BigDecimal> valueOfMeasure) {
            BigDecimal dividend = valueOfMeasure.apply(numerator);
            BigDecimal divisor = valueOfMeasure.apply(denominator);
            int scale = Math.max(dividend.scale(), divisor.scale());
            BigDecimal above = dividend.setScale(scale).movePointRight(scale);
            BigDecimal below = divisor.setScale(scale).movePointRight(scale);
            return above.signum() * below.signum() != 0 && Math.max(above.precision(), below.precision()) <= 15
                    ? Optional.of((double) above.longValue() / below.longValue())
                    : of(valueOfMeasure).map(BigDecimal::doubleValue);
        }
    }
}
