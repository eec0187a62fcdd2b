package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.engine.count.PartTally;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Expression;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.Keepable;
import dev.clicksieve.engine.vector.Vector;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The pages of one part while the limits decide. Of each row it keeps the fate and what the counts read, as a few numbers,
 * so the part need not be read again. It has no lines, so it can give no output and no rejection.
 */
final class KeptPages {
    /** The most that one part keeps. A part with more is read again instead. */
    private static final long MOST_BYTES = 96L << 20;

    private final Plan plan;
    private final Rules rules;
    private final Map<Expression, Keepable> vectors = new LinkedHashMap<>();
    private final Map<String, FlagVector> observed;
    private final List<Object> arrays;
    private final List<Preload> preloads;
    private final List<Kept> pages = new ArrayList<>();
    private final int bytesOfARow;
    private long rows;
    private boolean isWhole = true;

    private record Kept(int slice, int firstRow, int size, List<Object> arrays) {}

    /** Some vectors that a count or a measure reads of the rows that pass some conditions, if they have an outcome. */
    private record Preload(List<Outcome> outcomes, List<FlagVector> only, List<Vector> vectors) {}

    KeptPages(PartReader reader) {
        this.plan = reader.plan;
        this.rules = reader.rules;
        this.observed = reader.screening.observed;
        plan.kept().forEach(expression -> vectors.put(expression, (Keepable) reader.operators.of(expression)));
        vectors.values().forEach(Keepable::keep);
        this.arrays = arraysOf(reader.page, vectors.values(), observed.values());
        this.preloads = plan.counts().stream()
                .flatMap(count -> preloadsOf(count, reader.operators))
                .distinct()
                .toList();
        this.bytesOfARow = arrays.stream()
                .mapToInt(array -> array instanceof long[] ? Long.BYTES : array instanceof int[] ? Integer.BYTES : 1)
                .sum();
    }

    /** @param routed the rows that a limit may stop */
    void add(Page page, Screened screened, Selection routed, int slice, int firstRow) {
        isWhole &= bytes() <= MOST_BYTES;
        if (!isWhole) {
            pages.clear();
            return;
        }
        preload(screened.passed(), Outcome.COUNTED);
        preload(routed, Outcome.BLOCKED);
        preload(screened.timed().withFate(Fates.blockedBy(0), Integer.MAX_VALUE / 2), Outcome.BLOCKED);
        preload(routed, Outcome.OBSERVED);
        observed.values().forEach(rows -> preload(rows.holding(screened.timed()), Outcome.OBSERVED));
        List<Object> copies = new ArrayList<>(arrays.size());
        for (Object array : arrays) {
            Object copy = Array.newInstance(array.getClass().getComponentType(), page.size());
            System.arraycopy(array, 0, copy, 0, page.size());
            copies.add(copy);
        }
        pages.add(new Kept(slice, firstRow, page.size(), copies));
        rows += page.size();
    }

    /** Whether all pages so far have been kept. */
    boolean isWhole() {
        return isWhole;
    }

    long bytes() {
        long bytes = rows * bytesOfARow;
        for (Keepable vector : vectors.values()) {
            bytes += vector.sharedBytes();
        }
        return bytes;
    }

    /** Takes the pages through the rest of the plan. It may be called any number of times, also at once. */
    Packed conclude(Verdicts verdicts, long maxCells) {
        Page page = new Page();
        Map<Expression, Vector> restored = new LinkedHashMap<>();
        vectors.forEach((expression, vector) -> restored.put(expression, vector.on(page)));
        Map<String, FlagVector> observations = new LinkedHashMap<>();
        observed.keySet().forEach(list -> observations.put(list, new FlagVector(page)));
        List<Object> targets = arraysOf(
                page, restored.values().stream().map(Keepable.class::cast).toList(), observations.values());
        try (Operators operators = new Operators(page, rules, restored)) {
            Conclusion conclusion =
                    new Conclusion(plan, page, new PartTally(plan, page, operators, maxCells), observations, verdicts);
            for (int i = 0; i < pages.size() && conclusion.tally.hasRoom(); i++) {
                Kept kept = pages.get(i);
                page.clear(kept.size);
                for (int array = 0; array < targets.size(); array++) {
                    System.arraycopy(kept.arrays.get(array), 0, targets.get(array), 0, kept.size);
                }
                Selection all = page.everyRow();
                conclusion.add(new Screened(all, all), kept.slice, kept.firstRow);
            }
            return conclusion.tally.finish();
        }
    }

    private void preload(Selection mayHaveIt, Outcome outcome) {
        for (Preload preload : preloads) {
            if (preload.outcomes.contains(outcome) && mayHaveIt.size > 0) {
                Selection wanted = FlagVector.holding(preload.only, mayHaveIt);
                preload.vectors.forEach(vector -> vector.load(wanted));
            }
        }
    }

    private static Stream<Preload> preloadsOf(Plan.CountStage count, Operators operators) {
        List<Outcome> outcomes =
                Stream.of(Outcome.values()).filter(count.count()::takes).toList();
        Stream<Expression> ofCount = Stream.of(
                        count.only().stream(),
                        count.key().stream(),
                        Stream.of(count.windowTime()),
                        count.measures().stream().flatMap(measure -> measure.only().stream()))
                .flatMap(some -> some);
        return Stream.concat(
                Stream.of(preloadOf(outcomes, count.only(), ofCount, operators)),
                count.measures().stream()
                        .filter(measure -> measure.value().isPresent())
                        .map(measure -> preloadOf(
                                measure.outcomes(),
                                Stream.concat(count.only().stream(), measure.only().stream())
                                        .toList(),
                                measure.value().stream(),
                                operators)));
    }

    /** A condition on the rule cannot narrow the rows down yet. */
    private static Preload preloadOf(
            List<Outcome> outcomes, List<Expression> only, Stream<Expression> read, Operators operators) {
        return new Preload(
                outcomes,
                operators.flags(
                        only.stream().filter(flag -> !flag.dependsOnTheRule()).toList()),
                read.flatMap(Expression::knownBeforeTheRule)
                        .distinct()
                        .map(operators::of)
                        .toList());
    }

    private static List<Object> arraysOf(Page page, Collection<Keepable> vectors, Collection<FlagVector> observed) {
        return Stream.concat(
                        Stream.<Object>of((Object) page.fates),
                        Stream.concat(vectors.stream(), observed.stream()).map(Keepable::values))
                .toList();
    }
}
