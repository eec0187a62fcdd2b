package dev.clicksieve.application.explain;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.sieve.FieldGraph;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.web.IpAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds how a field holds a value that a person has typed, such as an address in capitals, or one whose network is banned. */
record Spellings(FieldGraph fields) {
    private static final Set<Take> OF_THE_SAME_THING = Set.of(Take.LOWER, Take.HOST, Take.DOMAIN);

    /** The value as it was typed comes first. */
    List<String> of(String field, String value) {
        Stream<String> derived = fields.derivedField(field).filter(Spellings::namesTheSameThing).stream()
                .flatMap(own -> own.from().stream()
                        .flatMap(input -> of(input, value).stream())
                        .map(own.derivation().compile())
                        .map(FieldValues::normalize)
                        .filter(text -> !FieldValues.isMissing(text))
                        .map(own::replace));
        return Stream.of(Stream.of(value), IpAddress.parse(value).map(IpAddress::toString).stream(), derived)
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /** Other derivations make something of any text, as the device of a user's name would be. */
    private static boolean namesTheSameThing(DerivedField field) {
        Derivation derivation = field.derivation();
        return derivation instanceof Derivation.Copy
                || derivation instanceof Derivation.Network
                || (derivation instanceof Derivation.Part part && OF_THE_SAME_THING.contains(part.take()));
    }
}
