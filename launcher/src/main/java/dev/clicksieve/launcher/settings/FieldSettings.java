package dev.clicksieve.launcher.settings;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.SafeText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one derived field of a pipeline file. */
final class FieldSettings {
    private static final String CLIENT_IP = "client-ip";
    private static final String NETWORK = "network";
    private static final String MULTIPLY = "multiply";

    private FieldSettings() {}

    static DerivedField read(String name, Setting field) {
        field.allowing(
                "from",
                "param",
                "take",
                "trusted",
                "bits",
                "regex",
                "join",
                "with",
                "multiply",
                "map",
                "default",
                "only");
        String way = field.atMostOneOf(
                "; derive one field from another to do both", "param", "take", "regex", "join", MULTIPLY);
        Derivation derivation = derivation(way, field);
        boolean namesItsInputs = way.equals("join") || way.equals(MULTIPLY);
        field.get("from")
                .forbidUnless(
                        !namesItsInputs,
                        "cannot be given together with " + way + "; put the field into its list, as in " + way
                                + ": [A, B]");
        field.get("with").forbidUnless(way.equals("join"), "is only for join");
        field.get("trusted").forbidUnless(derivation instanceof Derivation.ClientIp, "is only for take: " + CLIENT_IP);
        field.get("bits").forbidUnless(derivation instanceof Derivation.Network, "is only for take: " + NETWORK);
        List<String> inputs = field.get(namesItsInputs ? way : "from").texts().stream()
                .filter(input ->
                        !way.equals(MULTIPLY) || DecimalMark.POINT.parse(input).isEmpty())
                .toList();
        Map<String, String> map = new HashMap<>();
        field.get("map").members().forEach((value, replacement) -> map.put(value, replacement.text()));
        return new DerivedField(
                name, inputs, derivation, map, field.get("default").text(), ConditionSettings.read(field.get("only")));
    }

    private static Derivation derivation(String way, Setting field) {
        return switch (way) {
            case "param" -> new Derivation.Parameter(field.get(way).text());
            case "take" -> take(field);
            case "regex" -> new Derivation.Regex(field.get(way).text());
            case "join" -> new Derivation.Join(field.get("with").text(":"));
            case MULTIPLY -> product(field.get(way));
            default -> new Derivation.Copy();
        };
    }

    /** YAML reads {@code [cpm, 0,001]} as three items, whose product would make every line free. */
    private static Derivation product(Setting multiply) {
        List<String> items = multiply.texts();
        items.forEach(item -> multiply.forbidUnless(
                !item.matches(".*(\\*|/\\s*\\d|%).*"),
                SafeText.quoted(item) + " is not worked out; list fields and plain numbers, as in [ad.cpm, 0.001]"));
        for (int i = 1; i < items.size(); i++) {
            String pair = items.get(i - 1) + "," + items.get(i);
            multiply.forbidUnless(
                    !pair.matches("-?\\d+,\\d+"),
                    pair + " is read as two numbers; write one, with a point for its decimals");
        }
        return new Derivation.Product(items.stream()
                .flatMap(item -> DecimalMark.POINT.parse(item).stream())
                .reduce(BigDecimal.ONE, BigDecimal::multiply));
    }

    private static Derivation take(Setting field) {
        String label = field.get("take")
                .oneOf(Stream.concat(Arrays.stream(Take.values()).map(Take::label), Stream.of(CLIENT_IP, NETWORK))
                        .toArray(String[]::new));
        return Arrays.stream(Take.values())
                .filter(take -> take.label().equals(label))
                .findFirst()
                .<Derivation>map(Derivation.Part::new)
                .orElseGet(() -> label.equals(NETWORK)
                        ? network(field.get("bits").notLeftEmpty())
                        : new Derivation.ClientIp(field.get("trusted").texts()));
    }

    private static Derivation network(Setting bits) {
        List<String> lengths = bits.texts();
        boolean areTwo = lengths.size() == 2 && lengths.stream().allMatch(length -> length.matches("\\d{1,3}"));
        bits.forbidUnless(areTwo, "must be two numbers, for IPv4 and for IPv6, such as [24, 48]");
        return areTwo
                ? new Derivation.Network(Integer.parseInt(lengths.get(0)), Integer.parseInt(lengths.get(1)))
                : Derivation.Network.USUAL;
    }
}
