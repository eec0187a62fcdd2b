package dev.clicksieve.engine.plan;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.expectation.Symptom;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The steps of {@link Sieve}, in the same order, as stages over typed expressions. Each stage names what it reads, and
 * that is worked out when the stage first asks for it, for the rows that are still in play.
 *
 * @param only one flag for each of the pipeline's own conditions
 */
public record Plan(
        Expressions fields,
        List<Expression> only,
        Expression time,
        List<ListStage> lists,
        List<JoinStage> joins,
        List<LimitStage> limits,
        List<CountStage> counts) {
    /** A blacklist, and how many joins run before it. */
    public record ListStage(Blacklist list, List<Expression> only, Expression isListed, int afterJoins) {}

    /** A join, with the fields that a partner keeps. A missed look-up is kept as {@link Expressions#MISSED}. */
    public record JoinStage(
            Join join,
            List<Expression> only,
            Key mine,
            List<Expression> to,
            Key theirs,
            Map<String, Expression> kept) {}

    /** The text of each field of a key, and whether that is a placeholder. */
    public record Key(List<Expression> values, List<Expression> arePlaceholders) {}

    /**
     * What the keyed stage is sent of a click.
     *
     * @param numbers those of the limit's {@link Limit#demandFields}
     */
    public record LimitStage(
            Limit limit,
            List<Expression> only,
            Key key,
            Key distinct,
            List<Expression> numbers,
            Expression windowTime) {}

    /** It has one measure for each of {@link Count#aggregated}. */
    public record CountStage(
            Count count,
            List<Expression> only,
            List<Expression> key,
            Expression windowTime,
            List<MeasureStage> measures) {
        Stream<Expression> expressions() {
            Stream<Expression> ofMeasures =
                    measures.stream().flatMap(measure -> Stream.concat(measure.only.stream(), measure.value.stream()));
            return Stream.of(only.stream(), key.stream(), Stream.of(windowTime), ofMeasures)
                    .flatMap(some -> some);
        }
    }

    /** The value is a decimal for a sum, a token for distinct values, and nothing for a number of lines. */
    public record MeasureStage(
            Measure.Aggregated measure, List<Outcome> outcomes, List<Expression> only, Optional<Expression> value) {}

    public static Plan of(Pipeline pipeline) {
        return of(new Expressions(pipeline, false), pipeline.only(), pipeline.blacklists());
    }

    /** The plan for clicks that were screened and enriched earlier, so that only the limits and counts apply. */
    public static Plan ofClicks(Pipeline pipeline) {
        return of(new Expressions(pipeline.withBlacklists(List.of()), true), List.of(), List.of());
    }

    public Pipeline pipeline() {
        return fields.pipeline();
    }

    /** All that is kept of a row while the limits decide, beside its fate. */
    public List<Expression> kept() {
        return Stream.concat(
                        Stream.of(time),
                        counts.stream().flatMap(CountStage::expressions).flatMap(Expression::knownBeforeTheRule))
                .distinct()
                .toList();
    }

    private static Plan of(Expressions fields, List<Only> only, List<Blacklist> lists) {
        Expression time = fields.time();
        return new Plan(
                fields,
                fields.flagsOf(only),
                time,
                lists.stream().map(list -> stageOf(list, fields)).toList(),
                fields.pipeline().joins().stream()
                        .map(join -> stageOf(join, fields))
                        .toList(),
                fields.pipeline().limits().stream()
                        .map(limit -> stageOf(limit, fields))
                        .toList(),
                fields.pipeline().counts().stream()
                        .map(count -> stageOf(count, fields))
                        .toList());
    }

    private static ListStage stageOf(Blacklist list, Expressions fields) {
        List<Expression> only = fields.flagsOf(list.only());
        Expression isListed = list.blocksByConditions()
                ? only.get(0)
                : Expression.of(Type.FLAG, new Operation.Listed(list), fields.forRule(list.field()), fields.time());
        return new ListStage(
                list, only, isListed, fields.pipeline().fieldGraph().joinsBefore(list.fields()));
    }

    private static JoinStage stageOf(Join join, Expressions fields) {
        Map<String, Expression> kept = new LinkedHashMap<>();
        fields.pipeline().needs().partnerFields(join).forEach(field -> kept.put(field, fields.orMissed(field)));
        return new JoinStage(
                join,
                fields.flagsOf(join.only()),
                keyOf(join.mine(), fields),
                fields.flagsOf(join.to()),
                keyOf(join.theirs(), fields),
                kept);
    }

    private static LimitStage stageOf(Limit limit, Expressions fields) {

        return new LimitStage(
                limit,
                fields.flagsOf(limit.only()),
                keyOf(limit.by(), fields),
                keyOf(limit.distinctField().stream().toList(), fields),
                limit.demandFields().stream()
                        .map(field -> fields.numberIn(field, fields.forRule(field)))
                        .toList(),
                fields.windowTimeIn(limit.zone()));
    }

    private static Key keyOf(List<String> by, Expressions fields) {
        List<Expression> key = by.stream().map(fields::forRule).toList();
        return new Key(
                key.stream().map(Expression::asText).toList(),
                key.stream().map(value -> value.showing(Symptom.PLACEHOLDER)).toList());
    }

    private static CountStage stageOf(Count count, Expressions fields) {
        return new CountStage(
                count,
                fields.flagsOf(count.only()),
                count.by().stream().map(field -> fields.shown(field).asKey()).toList(),
                fields.windowTimeIn(count.zone()),
                count.aggregated().stream()
                        .map(measure -> new MeasureStage(
                                measure,
                                count.outcomesOf(measure),
                                fields.flagsOf(measure.only()),
                                valueOf(measure.aggregate(), fields)))
                        .toList());
    }

    private static Optional<Expression> valueOf(Aggregate aggregate, Expressions fields) {
        if (aggregate instanceof Aggregate.Clicks) {
            return Optional.empty();
        }
        if (aggregate instanceof Aggregate.Sum) {
            return Optional.of(fields.numberIn(aggregate.field(), fields.forSum(aggregate.field())));
        }
        Expression value = fields.forMeasure(aggregate.field());
        return Optional.of(
                Expression.of(Type.TOKEN, new Operation.Token(), value.asText(), value.showing(Symptom.PLACEHOLDER)));
    }
}
