package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.ZoneNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A field that windows take their zone from names one, or is empty. */
record ZoneIsKnown(String field) implements StrictExpectation {
    static Stream<Expectation> of(Pipeline pipeline) {
        return pipeline.needs().zoneFields().map(ZoneIsKnown::new);
    }

    @Override
    public String id() {
        return "zones " + field;
    }

    @Override
    public List<String> fields() {
        return List.of(field);
    }

    @Override
    public Optional<Symptom> symptom() {
        return Optional.of(Symptom.UNKNOWN_ZONE);
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        return ZoneNames.isUnknown(line.get(field)) ? Finding.FAILED : Finding.NOT_APPLICABLE;
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return "the field " + field + " has had values that are no zone, " + evidence.examples()
                + ", so those lines went by the pipeline's zone; give ids " + ZoneNames.EXAMPLES
                + ", or map the values";
    }
}
