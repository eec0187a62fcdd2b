package dev.clicksieve.domain.count;

import dev.clicksieve.domain.click.FieldFormats;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Counts clicks by some fields. Start with {@link #of}.
 *
 * @param window the length of each window, or zero to count over all time
 * @param keep how long a window is kept after its end, by the clock; zero keeps it for ever
 * @param measures what each cell holds; the first is always the number of clicks
 * @param only a line that fails one of these is left out of this count
 */
public record Count(
        String name, List<String> by, Duration window, Duration keep, List<Measure> measures, List<Only> only)
        implements Serializable {
    /** Stands for the start of the window in a count that has no windows. */
    public static final long ALL_TIME = Long.MIN_VALUE;

    public static Count of(String name, String... by) {
        return new Count(name, List.of(by), Duration.ZERO, Duration.ZERO, List.of(new Measure.Clicks()), List.of());
    }

    public Count per(Duration length) {
        return new Count(name, by, length, keep, measures, only);
    }

    public Count keeping(Duration span) {
        return new Count(name, by, window, span, measures, only);
    }

    /** Counts only the lines whose value of a field passes a test. */
    public Count only(String field, Condition condition) {
        return new Count(name, by, window, keep, measures, new Only(field, condition).appendedTo(only));
    }

    /** Adds up a field. Empty text means no sum. */
    public Count summing(String field) {
        return with(new Measure.Sum(field));
    }

    /** Estimates the distinct values of a field. Empty text means no estimate. */
    public Count withDistinct(String field) {
        return with(new Measure.Distinct(field));
    }

    /** The field that is added up, or empty text. */
    public String sum() {
        return fieldOf(Measure.Sum.class);
    }

    /** The field whose distinct values are estimated, or empty text. */
    public String distinct() {
        return fieldOf(Measure.Distinct.class);
    }

    public boolean hasSum() {
        return !sum().isEmpty();
    }

    public boolean hasDistinct() {
        return !distinct().isEmpty();
    }

    public boolean isWindowed() {
        return !window.isZero();
    }

    /** Every field that the count reads. */
    public List<String> fields() {
        return Stream.of(
                        Only.fieldsOf(only),
                        by.stream(),
                        measures.stream().map(Measure::field).filter(field -> !field.isEmpty()))
                .flatMap(fields -> fields)
                .toList();
    }

    /** Works out what one click adds to this count. */
    public Increment incrementOf(Fields click, Instant time, FieldFormats formats) {
        long start = isWindowed() ? new Windows(window, formats.zone()).startOf(time.getEpochSecond()) : ALL_TIME;
        List<Total> totals = new ArrayList<>();
        boolean isUnsummed = false;
        for (Measure measure : measures) {
            Optional<Total> total =
                    measure.totalOf(click.measured(measure.field()), formats.decimalMarkOf(measure.field()));
            totals.add(total.orElseGet(measure::identity));
            isUnsummed |= total.isEmpty();
        }
        return new Increment(
                new Cell(
                        name,
                        start,
                        by.stream().map(field -> formats.shown(click, field)).toList()),
                List.copyOf(totals),
                isUnsummed);
    }

    /** The start of the oldest window that is still kept. */
    public long oldestKept(ZoneId zone, Instant now) {
        return keep.isZero()
                ? Long.MIN_VALUE
                : new Windows(window, zone).startOf(now.minus(keep).getEpochSecond());
    }

    /** Replaces any measure of the same kind. */
    private Count with(Measure measure) {
        Stream<Measure> others = measures.stream().filter(other -> other.getClass() != measure.getClass());
        return new Count(
                name,
                by,
                window,
                keep,
                Stream.concat(
                                others,
                                Stream.of(measure).filter(it -> !it.field().isEmpty()))
                        .toList(),
                only);
    }

    private String fieldOf(Class<? extends Measure> kind) {
        return measures.stream()
                .filter(kind::isInstance)
                .map(Measure::field)
                .findFirst()
                .orElse("");
    }
}
