package dev.clicksieve.domain.time;

import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.function.UnaryOperator;

/**
 * How one count or limit puts clicks into windows.
 *
 * <p>Three kinds of time meet here. <em>Click times</em> are real moments. <em>Window times</em> are what the rule's
 * {@link #windows} cut up. They are click times too, unless the zone is a field: a click then has the window time of its
 * local date in the pipeline's zone, so that the 31st of January is one window in every zone. A <em>range</em> is what a
 * user types. It is read in the pipeline's zone, and means the same dates and hours on each rule's own clocks.
 */
public record Windowing(Duration length, WindowZone zone, ZoneId ofPipeline) implements Serializable {
    public Windowing {
        boolean isThePipelines = zone instanceof WindowZone.Fixed fixed
                && fixed.id().normalized().equals(ofPipeline.normalized());
        zone = isThePipelines ? WindowZone.OF_THE_PIPELINE : zone;
    }

    public Windows windows() {
        return new Windows(length, zone instanceof WindowZone.Fixed fixed ? fixed.id() : ofPipeline);
    }

    public boolean isByField() {
        return zone.field().isPresent();
    }

    /** The start of a click's window. */
    public long windowOf(long second, UnaryOperator<String> valueOfField) {
        return windows()
                .startOf(zone.field()
                        .map(field -> windowTimeOf(second, zoneIn(valueOfField.apply(field))))
                        .orElse(second));
    }

    /** The zone of a click that has this value in the zone's field. */
    public ZoneId zoneIn(String value) {
        return FieldValues.isMissing(value) ? ofPipeline : ZoneNames.read(value).orElse(ofPipeline);
    }

    /** The window time of a click whose field names this zone. */
    public long windowTimeOf(long second, ZoneId own) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), own)
                .atStartOfDay(ofPipeline)
                .toEpochSecond();
    }

    /** The time of a click on the clocks of the windows. It is the click's own time, unless the zone is a field. */
    public long clockTimeOf(long second, UnaryOperator<String> valueOfField) {
        return zone.field()
                .map(field -> sameClock(second, zoneIn(valueOfField.apply(field)), ofPipeline))
                .orElse(second);
    }

    /** The times of all clicks that can have these window times. */
    public TimeSpan clickTimesOf(TimeSpan windowTimes) {
        return isByField()
                ? windowTimes.moved(
                        from -> sameClock(from, ofPipeline, ZoneNames.EASTMOST),
                        to -> sameClock(to, ofPipeline, ZoneNames.WESTMOST))
                : windowTimes;
    }

    /** The window times that clicks of these times can have. */
    public TimeSpan windowTimesOf(TimeSpan clickTimes) {
        return isByField()
                ? clickTimes.moved(
                        from -> sameClock(from, ZoneNames.WESTMOST, ofPipeline),
                        to -> sameClock(to, ZoneNames.EASTMOST, ofPipeline))
                : clickTimes;
    }

    /** The window times that the clicks with some window times of another rule can have. */
    public TimeSpan windowTimesOf(Windowing other, TimeSpan ofOther) {
        return zone.equals(other.zone) ? ofOther : windowTimesOf(other.clickTimesOf(ofOther));
    }

    /** The window times that a range means. */
    public TimeSpan inRange(TimeSpan range) {
        return sameClocks(range, ofPipeline, windows().zone());
    }

    /** The range that means these window times. */
    public TimeSpan rangeOf(TimeSpan windowTimes) {
        return sameClocks(windowTimes, windows().zone(), ofPipeline);
    }

    /** Writes a window's start. It has no offset if each click has its own zone. */
    public String textOf(long window) {
        return isByField()
                ? TimeText.local(window, ofPipeline)
                : TimeText.ofSecond(window, windows().zone());
    }

    /** Some window times as the options of {@code show}. */
    public String optionsFor(TimeSpan windowTimes) {
        return windowTimes.asOptions(this::textOf);
    }

    private static TimeSpan sameClocks(TimeSpan span, ZoneId from, ZoneId to) {
        return from.equals(to)
                ? span
                : span.moved(start -> sameClock(start, from, to), end -> sameClock(end, from, to));
    }

    /** When the clocks of one zone show what those of another show at this second. */
    private static long sameClock(long second, ZoneId from, ZoneId to) {
        return LocalDateTime.ofInstant(Instant.ofEpochSecond(second), from)
                .atZone(to)
                .toEpochSecond();
    }
}
