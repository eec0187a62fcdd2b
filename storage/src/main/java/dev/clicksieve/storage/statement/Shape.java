package dev.clicksieve.storage.statement;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.storage.definitions.RuleName;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * What a count's rows were made of at a close, so that a statement is read without the pipeline.
 *
 * @param zone the pipeline's
 * @param ownZone the count's own, or empty text, as with {@code zoneField}
 */
record Shape(
        String name,
        List<String> by,
        String window,
        String zone,
        String ownZone,
        String zoneField,
        List<Column> columns) {

    /** @param definitions the stored ones, in which the count has its own name */
    static Shape of(String name, Count count, ZoneId zone, Map<String, String> definitions) {
        WindowZone clocks = count.windowing(zone).zone();
        return new Shape(
                name,
                count.by(),
                Durations.format(count.window()),
                zone.normalized().getId(),
                clocks instanceof WindowZone.Fixed fixed
                        ? fixed.id().normalized().getId()
                        : "",
                clocks.field().orElse(""),
                count.measures().stream()
                        .map(measure -> Column.of(
                                measure,
                                definitions.getOrDefault(
                                        RuleName.ofMeasure(measure.name(), count.name())
                                                .toString(),
                                        "")))
                        .toList());
    }

    Count count() {
        WindowZone clocks = !zoneField.isEmpty()
                ? new WindowZone.OfField(zoneField)
                : ownZone.isEmpty() ? WindowZone.OF_THE_PIPELINE : new WindowZone.Fixed(ZoneId.of(ownZone));
        return new Count(
                name,
                by,
                Durations.parseWindow(window).orElseThrow(),
                clocks,
                Duration.ZERO,
                columns.stream().map(Column::measure).toList(),
                List.of(),
                List.of(Outcome.COUNTED),
                Publication.NONE);
    }

    /** The columns that a row has a number for. */
    List<Column> stored() {
        return columns.stream()
                .filter(column -> column.kind() != Column.Kind.RATIO)
                .toList();
    }

    /** The columns that a correction has a number for. */
    List<Column> corrected() {
        return columns.stream().filter(column -> column.measure().addsUp()).toList();
    }

    /** Whether the rows of both are by the same fields and in the same windows, so that they can be compared. */
    boolean hasRowsOf(Shape other) {
        return rowsAreBy().equals(other.rowsAreBy());
    }

    private List<?> rowsAreBy() {
        return List.of(by.stream().map(Case::fold).toList(), window, zone, ownZone, zoneField.isEmpty());
    }
}
