package dev.clicksieve.engine.operator;

import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.table.AddressRows;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeRule;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.plan.Expression;
import dev.clicksieve.engine.plan.Operation;
import dev.clicksieve.engine.plan.Type;
import dev.clicksieve.engine.reference.CompactRows;
import dev.clicksieve.engine.reference.LookupSessions;
import dev.clicksieve.engine.vector.AddressVector;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.Strings;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.TimeVector;
import dev.clicksieve.engine.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the vector of each expression, once, for one page and one version of the lists and tables. */
public final class Operators implements AutoCloseable {
    private final Page page;
    private final Rules rules;
    private final Map<Expression, Vector> vectors;
    private final LookupSessions sessions = new LookupSessions();

    /** The given vectors are filled from outside. */
    public Operators(Page page, Rules rules, Map<Expression, Vector> given) {
        this.page = page;
        this.rules = rules;
        this.vectors = new HashMap<>(given);
    }

    public Vector of(Expression expression) {
        Vector vector = vectors.get(expression);
        if (vector == null) {
            vector = make(expression);
            vectors.put(expression, vector);
        }
        return vector;
    }

    public TextVector text(Expression expression) {
        return (TextVector) of(expression.asText());
    }

    public CodeVector codes(Expression expression) {
        return (CodeVector) of(expression.asCode());
    }

    public Strings strings(Expression expression) {
        return (Strings) of(expression.asTextOrCode());
    }

    public FlagVector flags(Expression expression) {
        return (FlagVector) of(expression);
    }

    public List<FlagVector> flags(List<Expression> expressions) {
        return expressions.stream().map(this::flags).toList();
    }

    public TextVector parsed(String field) {
        return text(new Expression(Type.TEXT, new Operation.Parsed(field), List.of()));
    }

    /** The vectors so far whose values depend on the rule that has stopped a row. */
    public List<Vector> ofTheRule() {
        return vectors.keySet().stream()
                .filter(Expression::dependsOnTheRule)
                .map(vectors::get)
                .toList();
    }

    /** The fields that the format has to cut out for the vectors so far. */
    public Set<String> parsedFields() {
        return vectors.keySet().stream()
                .flatMap(expression -> expression.operation() instanceof Operation.Parsed parsed
                        ? Stream.of(parsed.field())
                        : Stream.empty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public void close() {
        sessions.close();
    }

    private Vector make(Expression expression) {
        Operation operation = expression.operation();
        return switch (expression.type()) {
            case TEXT -> textOf(expression);
            case CODE -> codesOf(expression);
            case KEY -> keyOf(expression.input());
            case ADDRESS ->
                operation instanceof Operation.Client client
                        ? new ClientKernel(page, textsOf(expression), client.derivation())
                        : new AddressKernel(page, text(expression.input()));
            case TIME -> timesOf(expression);
            case DECIMAL ->
                new DecimalKernel(page, of(expression.input()), ((Operation.Numeric) operation).decimalMark());
            case TOKEN ->
                new TokenKernel(
                        page,
                        text(expression.input()),
                        flags(expression.inputs().get(1)));
            case FLAG -> flagsOf(expression);
            case ROW -> rowsOf(((Operation.Find) operation).table(), expression.input());
            case QUERY -> new QueryKernel(page, text(expression.input()), ((Operation.Query) operation).names());
        };
    }

    private TextVector textOf(Expression expression) {
        Operation operation = expression.operation();
        if (operation instanceof Operation.Parsed) {
            return new TextVector(page);
        } else if (operation instanceof Operation.Parameter parameter) {
            return ((QueryKernel) of(expression.input())).parameter(parameter.name());
        } else if (operation instanceof Operation.UrlPath) {
            return new UrlPathKernel(page, text(expression.input()));
        } else if (operation instanceof Operation.Network network) {
            return new NetworkKernel(page, (AddressVector) of(expression.input()), network.derivation());
        } else if (operation instanceof Operation.Combine combine) {
            return new Texts.Combined(page, textsOf(expression), combine.derivation());
        } else if (operation instanceof Operation.Where) {
            return new Texts.Where(page, text(expression.input()), conditionsOf(expression));
        } else if (operation instanceof Operation.KeyInForce inForce) {
            List<Expression> inputs = expression.inputs();
            return new KeysInForce(
                    page, (TableRows) of(inputs.get(0)), inForce.validFrom(), text(inputs.get(1)), (TimeVector)
                            of(inputs.get(2)));
        } else if (operation instanceof Operation.Normalize) {
            return new Texts.Normalized(page, text(expression.input()));
        } else if (expression.input().operation() instanceof Operation.Cell cell
                && !vectors.containsKey(expression.input())) {
            return new Texts.OfColumn(page, (TableRows) of(expression.input().input()), cell);
        }
        return of(expression.input()) instanceof AddressVector addresses
                ? new Texts.OfAddresses(page, addresses)
                : new Texts.OfCodes(page, codes(expression.input()));
    }

    private CodeVector codesOf(Expression expression) {
        Operation operation = expression.operation();
        if (operation instanceof Operation.Constant constant) {
            return Codes.among(List.of(constant.text()), new int[Page.CAPACITY], page);
        } else if (operation instanceof Operation.Rule) {
            return Codes.among(Fates.rulesOf(rules.pipeline()), page.fates, page);
        } else if (operation instanceof Operation.OfPartner field) {
            return new Codes.OfPartner(page, field);
        } else if (operation instanceof Operation.OfValue function) {
            return new Codes.Applied(page, codes(expression.input()), function.compile());
        } else if (operation instanceof Operation.OfValues function) {
            return new Combinations(
                    page, expression.inputs().stream().map(this::codes).toList(), function.compile());
        } else if (operation instanceof Operation.Where) {
            return new Codes.Where(page, codes(expression.input()), conditionsOf(expression));
        } else if (operation instanceof Operation.Cell cell) {
            return new Codes.OfColumn(page, (TableRows) of(expression.input()), cell);
        }
        return new Codes.OfText(page, text(expression.input()));
    }

    private TimeVector timesOf(Expression expression) {
        if (expression.operation() instanceof Operation.LocalDate date) {
            TimeVector time = (TimeVector) of(expression.inputs().get(1));
            return new LocalDates(page, codes(expression.input()), time, date.days());
        }
        TimeRule rule = new TimeRule(((Operation.Time) expression.operation()).timing(), rules.now());
        return new TimeKernel(page, textsOf(expression), rule, rules.now());
    }

    private CodeVector keyOf(Expression value) {
        CodeVector key = value.isCoded()
                ? new Codes.Applied(page, codes(value), UnaryOperator.identity())
                : new Codes.OfText(page, text(value));
        key.keep();
        return key;
    }

    private FlagVector flagsOf(Expression expression) {
        Expression value = expression.input();
        if (expression.operation() instanceof Operation.Listed listed) {
            return new ListMatches(
                    page,
                    listed.list(),
                    rules,
                    value,
                    (TimeVector) of(expression.inputs().get(1)),
                    this);
        } else if (expression.operation() instanceof Operation.Shows shows) {
            return value.isCoded()
                    ? Flags.OfCodes.showing(shows.symptom(), codes(value), page)
                    : new Flags.Showing(page, text(value), shows.symptom());
        }
        Operation.Test test = (Operation.Test) expression.operation();
        return value.isCoded()
                ? Flags.OfCodes.passing(test.condition().compile(test.decimalMark()), codes(value), page)
                : new Flags.Among(page, text(value), Dictionary.of(((Condition.OneOf) test.condition()).values()));
    }

    private TableRows rowsOf(Table table, Expression key) {
        Reference content = rules.contentOf(table);
        if (content instanceof AddressRows ranges) {
            return new TableRows.ByAddress(page, (AddressVector) of(key.asAddress()), ranges);
        }
        if (!(content instanceof CompactRows held)) {
            return new FetchedRows(page, text(key), content, sessions);
        } else if (key.operation() instanceof Operation.KeyInForce inForce) {
            TimeVector time = (TimeVector) of(key.inputs().get(2));
            return new HeldRows.InForce(page, (HeldRows) of(key.input()), inForce.validFrom(), time);
        }
        return key.isCoded() ? new HeldRows.ByCode(page, codes(key), held) : new HeldRows.ByText(page, text(key), held);
    }

    private List<FlagVector> conditionsOf(Expression where) {
        return flags(where.inputs().subList(1, where.inputs().size()));
    }

    private List<TextVector> textsOf(Expression expression) {
        return expression.inputs().stream().map(this::text).toList();
    }
}
