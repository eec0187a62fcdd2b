package dev.clicksieve.storage.statement;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Measure;
import java.util.List;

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

    /** Its place among some columns of an earlier time, or -1. One that has been renamed is found by its meaning. */
    int placeAmong(List<Column> earlier, List<Column> present) {
        int renamed = -1;
        for (int i = 0; i < earlier.size(); i++) {
            Column other = earlier.get(i);
            if (other.hasNameOf(this)) {
                return i;
            } else if (!name.isEmpty()
                    && other.kind == kind
                    && other.meaning.equals(meaning)
                    && present.stream().noneMatch(other::hasNameOf)) {
                renamed = i;
            }
        }
        return renamed;
    }

    private boolean hasNameOf(Column other) {
        return name.equals(other.name) && kind == other.kind;
    }
}
