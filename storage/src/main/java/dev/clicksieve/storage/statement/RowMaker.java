package dev.clicksieve.storage.statement;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementLine;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.storage.hashes.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the stored lines of one section, or of a total, into those that a reader is given. */
final class RowMaker {
    private final Optional<Integer> corrects;
    private final Count count;
    private final Optional<OffsetDateTime> window;
    private final int[] places;
    private final List<Measure.Aggregated> measures;

    /** @param corrects is 0 for rows */
    RowMaker(Shape shape, int corrects, Optional<Long> window) {
        Count whole = shape.count();
        ZoneId zone = whole.windowing(ZoneId.of(shape.zone())).windows().zone();
        this.corrects = Optional.of(corrects).filter(number -> number > 0);
        this.count =
                corrects > 0 ? whole.withOnly(Measure::addsUp) : window.isPresent() ? whole : Statement.inTotal(whole);
        this.window = window.map(start -> OffsetDateTime.ofInstant(Instant.ofEpochSecond(start), zone));
        this.measures = count.aggregated();
        List<Measure> stored = (corrects > 0 ? shape.corrected() : shape.stored())
                .stream().map(Column::measure).toList();
        this.places = measures.stream().mapToInt(stored::indexOf).toArray();
    }

    StatementLine of(Line line, boolean isPartial) {
        List<Number> numbers = new ArrayList<>();
        for (int i = 0; i < places.length; i++) {
            BigDecimal number = line.numbers().get(places[i]);
            numbers.add(measures.get(i).aggregate() instanceof Aggregate.Sum ? number : (Number) number.longValue());
        }
        return new StatementLine(
                corrects, Row.ofNumbers(count, window, Values.key(count, line.key()), numbers, isPartial));
    }
}
