package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A derived field is not empty for every line that has an input for it. */
record FieldIsDerived(DerivedField field) implements Expectation {
    @Override
    public String id() {
        return "derived " + field;
    }

    @Override
    public List<String> fields() {
        return Stream.concat(field.from().stream(), Stream.of(field.name())).toList();
    }

    /** {@link FieldIsLogged} reports a missing input, unless the field has alternatives. Then a line fails that has none of them. */
    @Override
    public Outcome test(Fields line, Supplier<String> text) {
        String input = inputOf(line);
        boolean lacksAll = field.hasAlternativeInputs()
                && field.from().stream().allMatch(name -> line.find(name).equals(Optional.of("")));
        return FieldValues.isMissing(input) && !lacksAll
                ? Outcome.NOT_APPLICABLE
                : Outcome.of(!line.get(field.name()).isEmpty());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(inputOf(line));
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "the field " + field.name() + " ("
                + ("from " + String.join(", ", field.from()) + " "
                                + field.derivation().definition())
                        .strip() + ") is empty in all of " + evidence.failures() + "; check how it is derived";
    }

    private String inputOf(Fields line) {
        return field.from().stream()
                .map(line::get)
                .filter(value -> !FieldValues.isMissing(value))
                .findFirst()
                .orElse("");
    }
}
