package dev.clicksieve.engine.plan;

import dev.clicksieve.domain.expectation.Symptom;
import java.util.List;
import java.util.stream.Stream;

/** An operation on the values of other expressions. Equal expressions are worked out once. */
public record Expression(Type type, Operation operation, List<Expression> inputs) {
    static Expression of(Type type, Operation operation, Expression... inputs) {
        return new Expression(type, operation, List.of(inputs));
    }

    public Expression input() {
        return inputs.get(0);
    }

    public boolean isCoded() {
        return type == Type.CODE || type == Type.KEY;
    }

    public Expression asText() {
        return type == Type.TEXT ? this : convertedTo(Type.TEXT);
    }

    public Expression asCode() {
        return isCoded() ? this : asText().convertedTo(Type.CODE);
    }

    public Expression asAddress() {
        return type == Type.ADDRESS ? this : asText().convertedTo(Type.ADDRESS);
    }

    /** As text or as codes, whichever it is already. */
    public Expression asTextOrCode() {
        return isCoded() ? this : asText();
    }

    Expression asKey() {
        return type == Type.KEY ? this : asTextOrCode().convertedTo(Type.KEY);
    }

    Expression applying(Operation.OfValue function) {
        return of(Type.CODE, function, asCode());
    }

    /** The same value where all these flags hold, and elsewhere an empty one. */
    Expression where(List<Expression> flags) {
        List<Expression> all = besideTheRule(
                Stream.concat(Stream.of(asTextOrCode()), flags.stream()).toList());
        return flags.isEmpty()
                ? this
                : new Expression(all.get(0).isCoded() ? Type.CODE : Type.TEXT, new Operation.Where(), all);
    }

    /** What an operation needs beside the rule must outlast the page's text, as the limits decide later. */
    static List<Expression> besideTheRule(List<Expression> inputs) {
        boolean waitsForTheRule = inputs.stream().anyMatch(Expression::dependsOnTheRule);
        return inputs.stream()
                .map(input ->
                        waitsForTheRule && !input.dependsOnTheRule() && input.type != Type.FLAG ? input.asKey() : input)
                .toList();
    }

    /** Applies a plain function to several values. */
    static Expression applying(Operation.OfValues function, List<Expression> inputs) {
        return new Expression(
                Type.CODE,
                function,
                besideTheRule(inputs).stream().map(Expression::asCode).toList());
    }

    public Expression showing(Symptom symptom) {
        return of(Type.FLAG, new Operation.Shows(symptom), symptom == Symptom.UNKNOWN_ZONE ? asCode() : asTextOrCode());
    }

    /** Whether it is known only once a line has been judged. */
    public boolean dependsOnTheRule() {
        return operation instanceof Operation.Rule || inputs.stream().anyMatch(Expression::dependsOnTheRule);
    }

    /** The largest parts of it that can be worked out before a line has been judged. */
    public Stream<Expression> knownBeforeTheRule() {
        boolean isTextOfAKey = operation instanceof Operation.Convert && type == Type.TEXT && input().type == Type.KEY;
        return dependsOnTheRule() || isTextOfAKey
                ? inputs.stream().flatMap(Expression::knownBeforeTheRule)
                : Stream.of(this);
    }

    private Expression convertedTo(Type other) {
        return of(other, new Operation.Convert(), this);
    }
}
