package dev.clicksieve.domain.count;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.FieldFormats;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Counts clicks by some fields. Start with {@link #of}.
 *
 * @param window the length of each window, or zero to count over all time
 * @param keep how long a window is kept after its end, by the clock; zero keeps it for ever
 * @param measures what each row holds; the first is always the number of clicks
 * @param only a line that fails one of these is left out of this count
 * @param outcomes which lines the count takes, except in the measures that have outcomes of their own
 */
@Api
public record Count(
        String name,
        List<String> by,
        Duration window,
        WindowZone zone,
        Duration keep,
        List<Measure> measures,
        List<Only> only,
        List<Outcome> outcomes,
        Publication publication)
        implements Serializable {
    /** Stands for the start of the window in a count that has no windows. */
    public static final long ALL_TIME = Long.MIN_VALUE;

    /** The name of the first measure, unless another measure has taken that name. */
    public static final String CLICKS = "clicks";

    public Count {
        outcomes = outcomes.stream().distinct().sorted().toList();
    }

    public static Count of(String name, String... by) {
        List<Measure> clicks = List.of(Measure.lines(""));
        List<Outcome> counted = List.of(Outcome.COUNTED);
        return new Count(
                name,
                List.of(by),
                Duration.ZERO,
                WindowZone.OF_THE_PIPELINE,
                Duration.ZERO,
                clicks,
                List.of(),
                counted,
                Publication.NONE);
    }

    /** Counts in windows of a length, which may be a multiple of {@link Windows#MONTH}. */
    public Count per(Duration length) {
        return new Count(name, by, length, zone, keep, measures, only, outcomes, publication);
    }

    /** Lets the windows follow the clocks of this zone, in place of the pipeline's. */
    public Count inZone(ZoneId id) {
        return following(new WindowZone.Fixed(id));
    }

    /** Counts each click by the date in the zone that a field of it names. The windows must be of whole days. */
    public Count zoneFrom(String field) {
        return following(new WindowZone.OfField(field));
    }

    public Count following(WindowZone clocks) {
        return new Count(name, by, window, clocks, keep, measures, only, outcomes, publication);
    }

    public Count named(String other) {
        return new Count(other, by, window, zone, keep, measures, only, outcomes, publication);
    }

    /** Whether it takes any lines that have a {@code _rule}. */
    public boolean seesRules() {
        return takes(Outcome.BLOCKED) || takes(Outcome.OBSERVED);
    }

    /** The same count by other fields. */
    public Count by(List<String> fields) {
        return new Count(name, fields, window, zone, keep, measures, only, outcomes, publication);
    }

    public Count keeping(Duration span) {
        return new Count(name, by, window, zone, span, measures, only, outcomes, publication);
    }

    /** Counts only the lines whose value of a field passes a test. */
    public Count only(String field, Condition condition) {
        return new Count(
                name,
                by,
                window,
                zone,
                keep,
                measures,
                new Only(field, condition).appendedTo(only),
                outcomes,
                publication);
    }

    /** Takes the lines with these outcomes, in place of the counted ones. */
    public Count taking(Outcome... taken) {
        return new Count(name, by, window, zone, keep, measures, only, List.of(taken), publication);
    }

    /** Also keeps the clicks under a Redis key, which needs {@link Publication#WINDOW} if the count has windows. */
    public Count publishing(String key, Publication.Type type) {
        return new Count(name, by, window, zone, keep, measures, only, outcomes, new Publication(key, type));
    }

    /** Adds a named column. */
    public Count measuring(Measure measure) {
        return withMeasures(Stream.concat(measures.stream(), Stream.of(measure)));
    }

    /** Adds up a field. Empty text means no sum. */
    public Count summing(String field) {
        return withOwn(Measure.sum("", field));
    }

    /** Estimates the distinct values of a field. Empty text means no estimate. */
    public Count withDistinct(String field) {
        return withOwn(Measure.distinct("", field));
    }

    /** The field that is added up, or empty text. */
    public String sum() {
        return ownField(Aggregate.Sum.class);
    }

    /** The field whose distinct values are estimated, or empty text. */
    public String distinct() {
        return ownField(Aggregate.Distinct.class);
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

    /** It is only for a count that {@link #isWindowed}. */
    public Windowing windowing(ZoneId ofPipeline) {
        return new Windowing(window, zone, ofPipeline);
    }

    /** The same count with only some of its measures. It has rows only if the first, which is its clicks, is among them. */
    public Count withOnly(Predicate<Measure> isKept) {
        return withMeasures(measures.stream().filter(isKept));
    }

    /** The measures that have a name. */
    public List<Measure> namedMeasures() {
        return measures.stream().filter(measure -> !measure.name().isEmpty()).toList();
    }

    /** The measures that each cell has a total of, in the order of those totals. */
    public List<Measure.Aggregated> aggregated() {
        return measures.stream()
                .filter(Measure.Aggregated.class::isInstance)
                .map(Measure.Aggregated.class::cast)
                .toList();
    }

    public List<Outcome> outcomesOf(Measure.Aggregated measure) {
        return measure.outcomes().isEmpty() ? outcomes : measure.outcomes();
    }

    /** Whether any measure takes the lines with this outcome. */
    public boolean takes(Outcome outcome) {
        return aggregated().stream().anyMatch(measure -> outcomesOf(measure).contains(outcome));
    }

    /** Every field that the count reads. */
    public List<String> fields() {
        return Stream.of(
                        Only.fieldsOf(only),
                        by.stream(),
                        zone.field().stream(),
                        aggregated().stream().flatMap(Measure.Aggregated::fields))
                .flatMap(fields -> fields)
                .toList();
    }

    /**
     * Works out what one line adds to this count. Returns nothing if no measure takes the line.
     *
     * @param holds says whether the line passes some conditions
     */
    public Optional<Increment> incrementOf(
            Fields line, Instant time, Outcome outcome, Predicate<List<Only>> holds, FieldFormats formats) {
        if (!takes(outcome) || !holds.test(only)) {
            return Optional.empty();
        }
        List<Total> totals = new ArrayList<>();
        boolean isTaken = false;
        boolean isUnsummed = false;
        for (Measure.Aggregated measure : aggregated()) {
            Aggregate aggregate = measure.aggregate();
            Optional<Total> total = Optional.of(aggregate.identity());
            if (outcomesOf(measure).contains(outcome) && holds.test(measure.only())) {
                isTaken = true;
                String field = aggregate.field();
                String value = aggregate instanceof Aggregate.Sum ? formats.summed(line, field) : line.measured(field);
                total = aggregate.totalOf(value, formats.decimalMarkOf(field));
            }
            totals.add(total.orElseGet(aggregate::identity));
            isUnsummed |= total.isEmpty();
        }
        return isTaken
                ? Optional.of(new Increment(cellOf(line, time, formats), List.copyOf(totals), isUnsummed))
                : Optional.empty();
    }

    /** The start of the oldest window that is still kept. */
    public long oldestKept(ZoneId ofPipeline, Instant now) {
        Windowing windowing = windowing(ofPipeline);
        TimeSpan kept = TimeSpan.ofSecond(now.minus(keep).getEpochSecond());
        return keep.isZero()
                ? Long.MIN_VALUE
                : windowing.windows().startOf(windowing.windowTimesOf(kept).from());
    }

    private Cell cellOf(Fields line, Instant time, FieldFormats formats) {
        long start = isWindowed() ? windowing(formats.zone()).windowOf(time.getEpochSecond(), line::get) : ALL_TIME;
        return new Cell(
                name,
                start,
                by.stream().map(field -> formats.shown(line, field)).toList());
    }

    /** Replaces the count's own measure of the same kind. */
    private Count withOwn(Measure.Aggregated own) {
        return withMeasures(Stream.concat(
                measures.stream().filter(other -> !isOwn(other, own.aggregate().getClass())),
                Stream.of(own).filter(unused -> !own.aggregate().field().isEmpty())));
    }

    private Count withMeasures(Stream<Measure> others) {
        return new Count(name, by, window, zone, keep, others.toList(), only, outcomes, publication);
    }

    private String ownField(Class<? extends Aggregate> kind) {
        return aggregated().stream()
                .filter(measure -> isOwn(measure, kind))
                .map(measure -> measure.aggregate().field())
                .findFirst()
                .orElse("");
    }

    private static boolean isOwn(Measure measure, Class<? extends Aggregate> kind) {
        return measure instanceof Measure.Aggregated own && own.name().isEmpty() && kind.isInstance(own.aggregate());
    }
}
