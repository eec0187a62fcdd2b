package dev.clicksieve.domain.field;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A field that is worked out from others, which may be parsed, derived or looked up. Start with {@link #of}.
 *
 * @param map replaces the results that it has, after the derivation
 * @param fallback replaces a result that is empty or a dash, last of all
 * @param only the field is empty for a line that fails one of these, whatever its map and fallback say
 */
@Api
public record DerivedField(
        String name,
        List<String> from,
        Derivation derivation,
        Map<String, String> map,
        String fallback,
        List<Only> only)
        implements Serializable {
    public DerivedField {
        Map<String, String> sorted = new TreeMap<>();
        map.forEach(
                (value, replacement) -> sorted.put(FieldValues.normalize(value), FieldValues.normalize(replacement)));
        map = Collections.unmodifiableMap(sorted);
        fallback = FieldValues.normalize(fallback);
    }

    /** Starts a field that is the first of these which is neither empty nor a dash. */
    public static DerivedField of(String name, String... from) {
        return new DerivedField(name, List.of(from), new Derivation.Copy(), Map.of(), "", List.of());
    }

    public DerivedField param(String parameter) {
        return by(new Derivation.Parameter(parameter));
    }

    public DerivedField take(Take part) {
        return by(new Derivation.Part(part));
    }

    /** Takes the client's address from a chain of proxies. Private ranges are trusted besides the given ones. */
    public DerivedField clientIp(String... trusted) {
        return by(new Derivation.ClientIp(List.of(trusted)));
    }

    /** Takes the network of an address, with so many bits of an IPv4 and of an IPv6 address. */
    public DerivedField network(int ipv4Bits, int ipv6Bits) {
        return by(new Derivation.Network(ipv4Bits, ipv6Bits));
    }

    public DerivedField regex(String pattern) {
        return by(new Derivation.Regex(pattern));
    }

    public DerivedField joinedWith(String separator) {
        return by(new Derivation.Join(separator));
    }

    /** Takes the exact product of all inputs and this factor, which may be one. */
    public DerivedField times(BigDecimal factor) {
        return by(new Derivation.Product(factor));
    }

    public DerivedField mapping(Map<String, String> replacements) {
        return new DerivedField(name, from, derivation, replacements, fallback, only);
    }

    public DerivedField orElse(String text) {
        return new DerivedField(name, from, derivation, map, text, only);
    }

    /** Leaves the field empty for the lines whose value of another field fails a test. */
    public DerivedField only(String field, Condition condition) {
        return new DerivedField(name, from, derivation, map, fallback, new Only(field, condition).appendedTo(only));
    }

    /** Every field that this one reads, with those of {@link #from} first. */
    public List<String> fields() {
        return Stream.concat(from.stream(), Only.fieldsOf(only)).toList();
    }

    /** Whether any one of several inputs is enough, so that the others may be absent. */
    public boolean hasAlternativeInputs() {
        return from.size() > 1 && !(derivation instanceof Derivation.Join || derivation instanceof Derivation.Product);
    }

    /** Prepares the function from a line to this field's value. */
    public Function<Fields, String> compile(Function<String, DecimalMark> decimalMarkOfField) {
        Predicate<Fields> applies = Only.allOf(only, decimalMarkOfField);
        List<DecimalMark> marks = from.stream().map(decimalMarkOfField).toList();
        UnaryOperator<String> derive = derivation.compile();
        return line -> applies.test(line)
                ? replace(FieldValues.normalize(derive.apply(
                        derivation.combine(from.stream().map(line::get).toList(), marks))))
                : "";
    }

    /** Applies the map and the fallback to what the derivation has given. */
    public String replace(String derived) {
        String mapped = map.getOrDefault(derived, derived);
        return FieldValues.isMissing(mapped) && !fallback.isEmpty() ? fallback : mapped;
    }

    private DerivedField by(Derivation other) {
        return new DerivedField(name, from, other, map, fallback, only);
    }
}
