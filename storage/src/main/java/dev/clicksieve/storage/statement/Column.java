package dev.clicksieve.storage.statement;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Measure;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A measure as a statement stores it.
 *
 * @param of the field of a sum or a distinct count, or the two measures of a ratio
 * @param meaning the text of its definition, by which it is known after a rename
 */
record Column(String name, Kind kind, List<String> of, String meaning) {
    enum Kind {
        LINES,
        SUM,
        DISTINCT,
        RATIO
    }

    static Column of(Measure measure, String meaning) {
        if (measure instanceof Measure.Ratio ratio) {
            return new Column(ratio.name(), Kind.RATIO, List.of(ratio.numerator(), ratio.denominator()), meaning);
        }
        Aggregate aggregate = ((Measure.Aggregated) measure).aggregate();
        Kind kind = aggregate instanceof Aggregate.Clicks
                ? Kind.LINES
                : aggregate instanceof Aggregate.Sum ? Kind.SUM : Kind.DISTINCT;
        return new Column(measure.name(), kind, List.of(aggregate.field()), meaning);
    }

    Measure measure() {
        return switch (kind) {
            case LINES -> Measure.lines(name);
            case SUM -> Measure.sum(name, of.get(0));
            case DISTINCT -> Measure.distinct(name, of.get(0));
            case RATIO -> Measure.ratio(name, of.get(0), of.get(1));
        };
    }

    /**
     * Its place among some columns of an earlier time, or -1. It is found by its meaning, as it may have been renamed, or
     * else by its name, as it may have been recounted under a new meaning.
     */
    int placeAmong(List<Column> earlier, List<Column> present) {
        Stream<Predicate<Column>> ways = Stream.of(
                this::equals,
                other -> hasMeaningOf(other) && !present.contains(other),
                other -> name.equals(other.name)
                        && kind == other.kind
                        && present.stream().noneMatch(other::hasMeaningOf));
        return ways.flatMap(way -> earlier.stream().filter(way))
                .findFirst()
                .map(earlier::indexOf)
                .orElse(-1);
    }

    private boolean hasMeaningOf(Column other) {
        return !name.isEmpty() && !other.name.isEmpty() && kind == other.kind && meaning.equals(other.meaning);
    }
}
