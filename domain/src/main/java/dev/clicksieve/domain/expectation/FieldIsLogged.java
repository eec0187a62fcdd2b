package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Some line has a value of a parsed field that the pipeline uses. */
record FieldIsLogged(String field) implements Expectation {
    @Override
    public String id() {
        return "logged " + field;
    }

    @Override
    public List<String> fields() {
        return List.of(field);
    }

    @Override
    public Outcome test(Fields line, Supplier<String> text) {
        return Outcome.of(!line.get(field).isEmpty());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.excerpt(text.get(), 200)
                + Wrapper.adviceFor(text.get())
                        .map(advice -> ", which " + advice)
                        .orElse("; check the field's name and its case");
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "none of " + SafeText.number(evidence.failed()) + " lines has the field " + SafeText.quoted(field)
                + ", for example " + evidence.samples().get(0);
    }
}
