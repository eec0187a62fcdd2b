package dev.clicksieve.application.evaluation;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.sieve.Candidate;
import dev.clicksieve.domain.sieve.Judgement;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import dev.clicksieve.domain.table.Lookup;
import io.vavr.Tuple;
import io.vavr.Tuple2;
import io.vavr.control.Either;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongBiFunction;
import java.util.function.UnaryOperator;

/**
 * Evaluates lines, or clicks that were parsed earlier, by calling {@link Sieve} for each. It never stops early.
 *
 * @param <T> a line or a click
 */
public final class PlainEvaluator<T> implements Evaluator {
    /** This many lines share each request to a {@link Lookup}. */
    private static final int CHUNK_SIZE = 8192;

    private final UnaryOperator<Rules> completion;
    private final List<Input<T>> inputs;
    private final BiFunction<Sieve, T, Optional<Either<Judgement, Candidate>>> screen;

    /** @param reader is given the batch's time and a consumer of items, and returns how many lines it has read */
    private record Input<T>(Layout layout, ToLongBiFunction<Instant, Consumer<T>> reader) {}

    private PlainEvaluator(
            UnaryOperator<Rules> completion,
            List<Input<T>> inputs,
            BiFunction<Sieve, T, Optional<Either<Judgement, Candidate>>> screen) {
        this.completion = completion;
        this.inputs = inputs;
        this.screen = screen;
    }

    public static Evaluator ofLines(List<Slice> slices) {
        return new PlainEvaluator<>(
                UnaryOperator.identity(),
                slices.stream()
                        .map(slice -> new Input<LogLine>(
                                slice.layout(), (now, lines) -> LineSplitter.split(slice, now, lines)))
                        .toList(),
                Sieve::screen);
    }

    /** Applies only the limits and counts, and needs no list or table. The clicks can be evaluated only once. */
    public static Evaluator ofClicks(String origin, Layout layout, Iterator<Click> clicks) {
        Input<Click> input = new Input<>(layout, (now, consumer) -> {
            clicks.forEachRemaining(consumer);
            return 0;
        });
        return new PlainEvaluator<>(
                Rules::withEmptyDefaults,
                List.of(input),
                (sieve, click) -> Optional.of(sieve.resume(click, new Place(origin, 0))));
    }

    @Override
    public Packed<List<LimitedClick>> limitKeys(Rules rules, long maxCells) {
        List<LimitedClick> clicks = new ArrayList<>();
        try (BulkLookups lookups = new BulkLookups(completion.apply(rules))) {
            for (Input<T> input : inputs) {
                screenInChunks(
                        input,
                        lookups,
                        (sieve, screened) -> clicks.addAll(lookups.map(
                                screened.stream().flatMap(Either::toJavaStream).toList(), sieve::limitKeysOf)));
            }
        }
        return new Packed.AsIs<>(clicks, true);
    }

    @Override
    public Evaluation evaluate(
            Rules rules, long maxCells, LongFunction<Decision> decisions, Optional<Consumer<Fate>> feed) {
        List<Tally> tallies = new ArrayList<>();
        List<SliceReport> reports = new ArrayList<>();
        try (BulkLookups lookups = new BulkLookups(completion.apply(rules))) {
            for (Input<T> input : inputs) {
                List<Reject> rejects = new ArrayList<>();
                long lines = screenInChunks(input, lookups, (sieve, screened) -> {
                    List<Judgement> judgements = conclude(sieve, screened, lookups, decisions);
                    tallies.add(Tally.of(judgements));
                    feed.ifPresent(consumer ->
                            judgements.forEach(judgement -> judgement.fates().forEach(consumer)));
                    judgements.forEach(judgement -> judgement.reject().ifPresent(rejects::add));
                    rejects.subList(0, Math.max(0, rejects.size() - Reject.KEPT))
                            .clear();
                });
                reports.add(new SliceReport(lines, rejects));
            }
        }
        return new Evaluation(new Packed.AsIs<>(Tally.merge(tallies), true), reports);
    }

    /** The decisions are taken out first, because a function that needs a look-up is run more than once. */
    private static List<Judgement> conclude(
            Sieve sieve,
            List<Either<Judgement, Candidate>> screened,
            BulkLookups lookups,
            LongFunction<Decision> decisions) {
        List<Either<Judgement, Tuple2<Candidate, Decision>>> decided = screened.stream()
                .map(item -> item.map(click ->
                        Tuple.of(click, decisions.apply(click.line().place().offset()))))
                .toList();
        return lookups.map(decided, item -> item.fold(Function.identity(), click -> click.apply(sieve::conclude)));
    }

    private long screenInChunks(
            Input<T> input, BulkLookups lookups, BiConsumer<Sieve, List<Either<Judgement, Candidate>>> next) {
        Sieve sieve = new Sieve(lookups.rules(), input.layout());
        List<T> chunk = new ArrayList<>();
        Runnable flush = () -> {
            next.accept(
                    sieve,
                    lookups.map(chunk, item -> screen.apply(sieve, item)).stream()
                            .flatMap(Optional::stream)
                            .toList());
            lookups.forget();
            chunk.clear();
        };
        long lines = input.reader().applyAsLong(lookups.rules().now(), item -> {
            chunk.add(item);
            if (chunk.size() == CHUNK_SIZE) {
                flush.run();
            }
        });
        flush.run();
        return lines;
    }
}
