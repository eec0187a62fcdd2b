package dev.clicksieve.engine.count;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.page.WindowCache;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TimeVector;
import dev.clicksieve.engine.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the stage of one count: it adds rows that all have one outcome to their cells. */
final class Counter {
    final CountCells cells;

    private final Page page;
    private final String name;
    private final TimeVector times;
    private final @Nullable WindowCache windows;
    private final List<FlagVector> only;
    private final List<CodeVector> key;
    private final Map<Outcome, List<Input>> inputs;
    private final FlagVector isTaken;
    private final int[] cellOfRow = new int[Page.CAPACITY];
    private final BitSet isUnsummed = new BitSet();
    private long unsummed;

    /** What one measure reads. It has no values if it counts lines. */
    private record Input(
            Totals totals, List<FlagVector> only, @Nullable Vector values) {}

    Counter(Plan.CountStage stage, Plan plan, Page page, Operators operators) {
        Count count = stage.count();
        this.page = page;
        this.name = count.name();
        this.times = (TimeVector) operators.of(stage.windowTime());
        this.windows = count.isWindowed()
                ? new WindowCache(count.windowing(plan.pipeline().zone()).windows())
                : null;
        this.only = operators.flags(stage.only());
        this.key = stage.key().stream().map(operators::codes).toList();
        this.cells =
                new CountCells(count, key.stream().map(CodeVector::dictionary).toList());
        this.isTaken = new FlagVector(page);
        this.inputs = Stream.of(Outcome.values())
                .collect(Collectors.toMap(outcome -> outcome, outcome -> inputsOf(stage, outcome, operators)));
    }

    void add(Selection rows, Outcome outcome) {
        List<Input> measures = requireNonNull(inputs.get(outcome));
        if (measures.isEmpty() || rows.size == 0) {
            return;
        }
        Selection ofCount = FlagVector.holding(only, rows);
        List<Selection> byMeasure = measures.stream()
                .map(measure -> FlagVector.holding(measure.only, ofCount))
                .toList();
        findCells(byMeasure.contains(ofCount) ? ofCount : unionOf(byMeasure, ofCount));
        isUnsummed.clear();
        for (int i = 0; i < measures.size(); i++) {
            Input measure = measures.get(i);
            if (measure.values != null) {
                measure.values.load(byMeasure.get(i));
            }
            measure.totals.add(byMeasure.get(i), cellOfRow, measure.values, isUnsummed);
        }
        unsummed += isUnsummed.cardinality();
    }

    /** The lines whose value a sum could not add, by the count's name. */
    Map.Entry<String, Long> unsummed() {
        return Map.entry(name, unsummed);
    }

    private List<Input> inputsOf(Plan.CountStage stage, Outcome outcome, Operators operators) {
        return IntStream.range(0, stage.measures().size())
                .filter(i -> stage.measures().get(i).outcomes().contains(outcome))
                .mapToObj(i -> new Input(
                        cells.totals[i],
                        operators.flags(stage.measures().get(i).only()),
                        stage.measures().get(i).value().map(operators::of).orElse(null)))
                .toList();
    }

    private Selection unionOf(List<Selection> some, Selection all) {
        Arrays.fill(isTaken.flags, 0, page.size(), (byte) 0);
        some.forEach(isTaken::raise);
        return isTaken.holding(all);
    }

    private void findCells(Selection rows) {
        key.forEach(field -> field.load(rows));
        times.load(rows);
        long start = 0;
        for (int nth = 0, number = -1; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            long own = windows == null ? Count.ALL_TIME : windows.startOf(times.millis[row]);
            if (own != start || number < 0) {
                start = own;
                number = cells.numberOfWindow(start);
            }
            cellOfRow[row] = number;
        }
        cells.find(rows, key, cellOfRow);
    }
}
