package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A field that a limit takes its maximum from, or that a budget adds up, holds a number in some line. */
record LimitSeesNumbers(String limit, String field, DecimalMark decimalMark) implements Expectation {
    static Stream<Expectation> of(Limit limit, Pipeline pipeline) {
        return limit.demandFields().stream()
                .distinct()
                .map(field -> new LimitSeesNumbers(limit.name(), field, pipeline.decimalMarkOf(field)));
    }

    @Override
    public String id() {
        return "numbers " + List.of(limit, field, decimalMark);
    }

    @Override
    public List<String> fields() {
        return List.of(field);
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        return FieldValues.isMissing(line.get(field))
                ? Finding.NOT_APPLICABLE
                : Finding.of(decimalMark.parse(line.get(field)).isPresent());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(line.get(field));
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "limit " + limit + " has found no number in " + evidence.lines() + ", with values of " + field + " "
                + evidence.examples() + "; write numbers like " + decimalMark.example() + ", or set decimal";
    }
}
