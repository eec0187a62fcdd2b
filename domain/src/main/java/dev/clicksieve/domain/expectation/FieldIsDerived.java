package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A derived field has a value in some line that passes its {@code only} and has the inputs for it. */
record FieldIsDerived(DerivedField field, Predicate<Fields> applies, Function<Fields, String> withoutDefault)
        implements Expectation {

    static Expectation of(DerivedField field, Pipeline pipeline) {
        return new FieldIsDerived(
                field,
                Only.allOf(field.only(), pipeline::decimalMarkOf),
                field.orElse("").compile(pipeline::decimalMarkOf));
    }

    @Override
    public String id() {
        return "derived " + field;
    }

    @Override
    public List<String> fields() {
        return field.fields();
    }

    /** {@link FieldIsLogged} reports a missing input. Of alternative inputs, a line fails here if it has none. */
    @Override
    public Finding test(Fields line, Supplier<String> text) {
        String input = inputOf(line);
        boolean lacksAll = field.hasAlternativeInputs()
                && field.from().stream().allMatch(name -> line.find(name).equals(Optional.of("")));
        if (!applies.test(line) || (FieldValues.isMissing(input) && !lacksAll)) {
            return Finding.NOT_APPLICABLE;
        }
        String value = withoutDefault.apply(line);
        return Finding.of(!value.isEmpty() && !(isProduct() && value.equals(Derivation.Product.NO_NUMBER)));
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(inputOf(line));
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        String how = field.derivation().definition();
        return "the field " + field.name() + (how.isEmpty() ? "" : " (" + how + ")") + " could not be derived in "
                + evidence.lines() + ", from values of " + String.join(isProduct() ? " and " : " or ", field.from())
                + " " + evidence.examples()
                + "; check its definition";
    }

    private boolean isProduct() {
        return field.derivation() instanceof Derivation.Product;
    }

    private String inputOf(Fields line) {
        if (isProduct()) {
            return new Derivation.Join(" and ")
                    .combine(field.from().stream().map(line::get).toList());
        }
        return field.from().stream()
                .map(line::get)
                .filter(value -> !FieldValues.isMissing(value))
                .findFirst()
                .orElse("");
    }
}
