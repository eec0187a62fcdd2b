package dev.clicksieve.engine.plan;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.sieve.FieldGraph;
import dev.clicksieve.domain.sieve.Misses;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Compiles the fields of a pipeline. Each gets the type that it has by nature: a parameter is text, a client an address,
 * and the result of any plain function a code. So a new kind of field needs no kernel.
 *
 * @param isOfClicks whether the rows are enriched clicks, which have every field already
 * @param used the fields that rules and counts read
 */
public record Expressions(Pipeline pipeline, boolean isOfClicks, Set<String> used) {
    /** Stands for a missed look-up. No value starts with a space. */
    public static final String MISSED = " no row";

    private static final Operation.Combine FIRST_PRESENT = new Operation.Combine(new Derivation.Copy(), List.of());

    Expressions(Pipeline pipeline, boolean isOfClicks) {
        this(pipeline, isOfClicks, pipeline.needs().fieldsOfRulesAndCounts());
    }

    /** The value that {@link Fields#get} gives. */
    public Expression forRule(String field) {
        return valueOf(field, shown -> "");
    }

    /** The value that {@link Fields#measured} gives. */
    Expression forMeasure(String field) {
        return valueOf(field, shown -> Fields.UNKNOWN);
    }

    /** The value that {@link Pipeline#summed} gives. */
    Expression forSum(String field) {
        Expression value = forMeasure(field);
        Misses misses = new Misses(pipeline);
        List<Expression> evidence =
                misses.fieldsReadFor(field).stream().map(this::orMissed).toList();
        if (evidence.isEmpty() || pipeline.fieldGraph().shownIfMissed(field).isPresent()) {
            return value;
        }
        Expression unknown = Expression.applying(new Operation.UnknownIfMissed(misses, field), evidence)
                .where(flagsOf(List.of(new Only(field, Condition.oneOf("", "-")))));
        return combined(FIRST_PRESENT, List.of(value, unknown));
    }

    /** The value that {@link Pipeline#shown} gives. */
    public Expression shown(String field) {
        return valueOf(field, shown -> shown);
    }

    /** The value that {@link Fields#find} gives, or else {@link #MISSED}. */
    Expression orMissed(String field) {
        return valueOf(field, shown -> MISSED);
    }

    public Expression rowIn(Table table) {
        Expression value = forRule(table.field());
        Expression key = table.ignoresCase() ? value.applying(new Operation.KeyOf(table)) : value;
        Expression row = Expression.of(Type.ROW, new Operation.Find(table), key);
        if (!table.isDated()) {
            return row;
        }
        Operation inForce = new Operation.KeyInForce(table.validFrom());
        return Expression.of(
                Type.ROW, new Operation.Find(table), Expression.of(Type.TEXT, inForce, row, key.asText(), time()));
    }

    List<Expression> flagsOf(List<Only> conditions) {
        return conditions.stream()
                .map(only -> {
                    Operation test = new Operation.Test(only.condition(), pipeline.decimalMarkOf(only.field()));
                    Expression value = forRule(only.field());
                    return Expression.of(
                            Type.FLAG,
                            test,
                            only.condition() instanceof Condition.OneOf ? value.asTextOrCode() : value.asCode());
                })
                .toList();
    }

    Expression numberIn(String field, Expression value) {
        return Expression.of(Type.DECIMAL, new Operation.Numeric(pipeline.decimalMarkOf(field)), value.asTextOrCode());
    }

    Expression time() {
        Timing timing = isOfClicks ? new Timing("", "", pipeline.zone()) : pipeline.timing();
        return new Expression(
                Type.TIME,
                new Operation.Time(timing),
                timing.isInLine() ? List.of(forRule(timing.field()).asText()) : List.of());
    }

    /** The time that the windows of a rule in this zone go by. */
    Expression windowTimeIn(WindowZone zone) {
        Operation date = new Operation.LocalDate(new Windowing(Duration.ofDays(1), zone, pipeline.zone()));
        return zone.field()
                .map(field -> Expression.of(Type.TIME, date, forRule(field).asCode(), time()))
                .orElseGet(this::time);
    }

    /** @param ifMissed is given what counts show for a missed look-up */
    private Expression valueOf(String field, UnaryOperator<String> ifMissed) {
        FieldGraph graph = pipeline.fieldGraph();
        Optional<Table> table = graph.tableOf(field);
        Expression parsed = Expression.of(Type.TEXT, new Operation.Parsed(field));
        if (field.equals(Fields.RULE)) {
            return Expression.of(Type.CODE, new Operation.Rule());
        } else if (isOfClicks && !graph.dependsOnTheRule(field)) {
            return table.map(of -> parsed.applying(new Operation.IfMissed(of.missing(), ifMissed.apply(of.missing()))))
                    .orElse(parsed);
        } else if (table.isPresent()) {
            Operation cell = new Operation.Cell(
                    table.get().columnOf(field).orElseThrow(),
                    ifMissed.apply(table.get().missing()));
            return Expression.of(Type.CODE, cell, rowIn(table.get()));
        } else if (graph.joinOf(field).isPresent()) {
            Join join = graph.joinOf(field).get();
            return Expression.of(
                    Type.CODE,
                    new Operation.OfPartner(
                            pipeline.joins().indexOf(join),
                            join.partnerFieldOf(field).orElseThrow(),
                            ifMissed.apply(Fields.UNKNOWN)));
        } else if (field.equals(Fields.INPUT)) {
            return Expression.of(
                    Type.CODE, new Operation.Constant(pipeline.input().name()));
        }
        return graph.derivedField(field).map(this::derived).orElse(parsed);
    }

    private Expression derived(DerivedField field) {
        Expression value = taken(field);
        boolean replaces = !field.map().isEmpty() || !field.fallback().isEmpty();
        return (replaces ? value.applying(new Operation.Replace(field)) : value).where(flagsOf(field.only()));
    }

    private Expression taken(DerivedField field) {
        Derivation derivation = field.derivation();
        List<Expression> inputs = field.from().stream().map(this::forRule).toList();
        if (derivation instanceof Derivation.ClientIp client) {
            return new Expression(Type.ADDRESS, new Operation.Client(client), textsOf(inputs));
        } else if (derivation instanceof Derivation.Product) {
            List<DecimalMark> marks =
                    field.from().stream().map(pipeline::decimalMarkOf).toList();
            return Expression.applying(new Operation.Combine(derivation, marks), inputs);
        }
        boolean joins = derivation instanceof Derivation.Join;
        Expression value = inputs.size() == 1 && !joins
                ? inputs.get(0)
                : combined(joins ? new Operation.Combine(derivation, List.of()) : FIRST_PRESENT, inputs);
        if (value.isCoded()) {
            return value.applying(new Operation.Derive(derivation));
        } else if (joins || derivation instanceof Derivation.Copy) {
            return value.type() == Type.ADDRESS ? value : Expression.of(Type.TEXT, new Operation.Normalize(), value);
        } else if (derivation instanceof Derivation.Network network) {
            return Expression.of(Type.TEXT, new Operation.Network(network), value.asAddress());
        } else if (derivation instanceof Derivation.Parameter parameter && hasKernel(parameter)) {
            Expression query =
                    Expression.of(Type.QUERY, new Operation.Query(namesBeside(field, parameter)), value.asText());
            return Expression.of(Type.TEXT, new Operation.Parameter(parameter.name()), query);
        }
        return derivation.equals(new Derivation.Part(Take.URL_PATH))
                ? Expression.of(Type.TEXT, new Operation.UrlPath(), value.asText())
                : value.applying(new Operation.Derive(derivation));
    }

    private static Expression combined(Operation.Combine how, List<Expression> inputs) {
        return inputs.stream().allMatch(Expression::isCoded)
                ? Expression.applying(how, inputs)
                : new Expression(Type.TEXT, how, textsOf(inputs));
    }

    private static List<Expression> textsOf(List<Expression> inputs) {
        return Expression.besideTheRule(inputs).stream().map(Expression::asText).toList();
    }

    /** A parameter that only the output shows is found alone, so that the rules do not pay for it. */
    private List<String> namesBeside(DerivedField field, Derivation.Parameter own) {

        return !used.contains(field.name())
                ? List.of(own.name())
                : pipeline.derived().stream()
                        .filter(other ->
                                used.contains(other.name()) && other.from().equals(field.from()))
                        .flatMap(other ->
                                other.derivation() instanceof Derivation.Parameter parameter && hasKernel(parameter)
                                        ? Stream.of(parameter.name())
                                        : Stream.empty())
                        .distinct()
                        .toList();
    }

    private static boolean hasKernel(Derivation.Parameter parameter) {
        return parameter
                .name()
                .chars()
                .allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || "_.-".indexOf(c) >= 0));
    }
}
