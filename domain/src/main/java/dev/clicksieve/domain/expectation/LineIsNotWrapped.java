package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Some line of CSV has no wrapper. A wrapper that is not set would become a part of each line's first cell. */
record LineIsNotWrapped() implements Expectation {
    @Override
    public String id() {
        return "not wrapped";
    }

    @Override
    public List<String> fields() {
        return List.of();
    }

    @Override
    public Outcome test(Fields line, Supplier<String> text) {
        return Outcome.of(Wrapper.adviceFor(text.get()).isEmpty());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(text.get()) + " " + Wrapper.adviceFor(text.get()).orElseThrow();
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "the first cell of all " + SafeText.number(evidence.failed()) + " lines holds a wrapper, as "
                + evidence.samples().get(0);
    }
}
