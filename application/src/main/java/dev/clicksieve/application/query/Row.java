package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.text.Json;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key of a count, in one window or in several together.
 *
 * @param window its start; empty for a count without windows, and for a total
 * @param isLocal whether each click went by its own zone, so that only the date of the window means anything
 * @param key each {@code by} field's value, in order
 * @param distinct an estimate
 * @param measures by name, in order: a {@code Long} for lines and distinct values, a {@code BigDecimal} for a sum, and
 *     a {@code Double} for a ratio, which is empty over zero
 * @param isPartial whether the count, or one of its measures, may have missed lines of this row
 */
@Api
public record Row(
        Optional<OffsetDateTime> window,
        boolean isLocal,
        Map<String, String> key,
        long clicks,
        Optional<BigDecimal> sum,
        Optional<Long> distinct,
        Map<String, Optional<Number>> measures,
        boolean isPartial) {
    /** Another name of {@link #clicks}, which tables use for a count that has measures. */
    public static final String LINES = "lines";

    private static final String SUM = "sum";
    private static final String DISTINCT = "distinct";

    /** Makes a row from a key's values, and one total for each of {@link Count#aggregated}. */
    public static Row of(
            Count count, Optional<OffsetDateTime> window, List<String> values, List<Total> totals, boolean isPartial) {
        return ofNumbers(
                count, window, values, totals.stream().map(Total::number).toList(), isPartial);
    }

    /** The same, from the {@link Total#number} of each total. */
    public static Row ofNumbers(
            Count count, Optional<OffsetDateTime> window, List<String> values, List<Number> totals, boolean isPartial) {
        Map<String, String> key = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            key.put(count.by().get(i), values.get(i));
        }
        Map<String, Optional<Number>> measures = new LinkedHashMap<>();
        Optional<BigDecimal> sum = Optional.empty();
        Optional<Long> distinct = Optional.empty();
        Iterator<Number> next = totals.iterator();
        for (Measure measure : count.measures()) {
            Optional<Number> total =
                    measure instanceof Measure.Aggregated ? Optional.of(next.next()) : Optional.empty();
            if (!measure.name().isEmpty()) {
                measures.put(measure.name(), total);
            } else if (((Measure.Aggregated) measure).aggregate() instanceof Aggregate.Sum) {
                sum = total.map(BigDecimal.class::cast);
            } else if (((Measure.Aggregated) measure).aggregate() instanceof Aggregate.Distinct) {
                distinct = total.map(Number::longValue);
            }
        }
        workOutRatios(count, totals.get(0), measures);
        boolean isLocal = count.zone().field().isPresent();
        return new Row(window, isLocal, key, totals.get(0).longValue(), sum, distinct, measures, isPartial);
    }

    /** An operand that names no other kind of measure is the row's own clicks. */
    private static void workOutRatios(Count count, Number clicks, Map<String, Optional<Number>> measures) {
        for (Measure measure : count.measures()) {
            if (measure instanceof Measure.Ratio ratio) {
                Optional<Double> value = ratio.asDouble(name -> decimal(measures.getOrDefault(name, Optional.empty())
                        .filter(number -> !(number instanceof Double))
                        .orElse(clicks)));
                measures.put(ratio.name(), value.map(Number.class::cast));
            }
        }
    }

    /** The names that {@link #valueOf} takes for a count's rows. */
    public static List<String> columnsOf(Count count) {
        return Stream.of(
                        count.namedMeasures().stream().map(Measure::name),
                        Stream.of(Count.CLICKS),
                        Stream.of(LINES).filter(unused -> !count.namedMeasures().isEmpty()),
                        Stream.of(SUM).filter(unused -> count.hasSum()),
                        Stream.of(DISTINCT).filter(unused -> count.hasDistinct()))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /**
     * The value of a measure, or else of {@code clicks}, {@code lines}, {@code sum} or {@code distinct}. It is empty
     * for a ratio over zero.
     */
    public Optional<BigDecimal> valueOf(String column) {
        return numberOf(column).map(Row::decimal);
    }

    /** The value of a column as {@link #json} has it. */
    public @Nullable Object jsonOf(String column) {
        return jsonOf(numberOf(column));
    }

    private static @Nullable Object jsonOf(Optional<? extends Number> value) {
        return value.map(number -> number instanceof BigDecimal amount ? amount.toPlainString() : (Object) number)
                .orElse(null);
    }

    private Optional<? extends Number> numberOf(String column) {
        Map<String, Optional<? extends Number>> all = new HashMap<>(
                Map.of(Count.CLICKS, Optional.of(clicks), LINES, Optional.of(clicks), SUM, sum, DISTINCT, distinct));
        all.putAll(measures);
        if (!all.containsKey(column)) {
            throw new IllegalArgumentException("the row has no measure " + column);
        }
        return all.get(column);
    }

    /** The window's start as it is printed. It has no offset if the row {@link #isLocal}. */
    public Optional<String> windowText() {
        return window.map(
                (isLocal ? DateTimeFormatter.ISO_LOCAL_DATE_TIME : DateTimeFormatter.ISO_OFFSET_DATE_TIME)::format);
    }

    public Row withKey(Map<String, String> other) {
        return new Row(window, isLocal, other, clicks, sum, distinct, measures, isPartial);
    }

    /** The JSON object that {@code show --format json} prints. A sum is text there, so that no reader rounds it. */
    public Map<String, Object> json() {
        Map<String, Object> json = jsonOfKey();
        json.putAll(jsonOfNumbers());
        json.putAll(isPartial ? Map.of("partial", true) : Map.of());
        return json;
    }

    Map<String, Object> jsonOfKey() {
        return Json.object("window", windowText(), "key", key);
    }

    /** The members of {@link #json} that hold numbers. */
    public Map<String, Object> jsonOfNumbers() {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        measures.forEach((name, value) -> named.put(name, jsonOf(value)));
        Optional<String> exactSum = sum.map(BigDecimal::toPlainString);
        Optional<?> anyNamed = measures.isEmpty() ? Optional.empty() : Optional.of(named);
        return Json.object("clicks", clicks, SUM, exactSum, DISTINCT, distinct, "measures", anyNamed);
    }

    private static BigDecimal decimal(Number number) {
        return number instanceof BigDecimal exact
                ? exact
                : number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(number.toString());
    }
}
