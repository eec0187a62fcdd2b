package dev.clicksieve.launcher.settings;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one derived field of a pipeline file. */
final class FieldSettings {
    private static final String CLIENT_IP = "client-ip";

    private FieldSettings() {}

    static DerivedField read(String name, Setting field) {
        field.allowing("from", "param", "take", "trusted", "regex", "join", "with", "map", "default");
        Derivation derivation = derivation(
                field.atMostOneOf("; derive one field from another to do both", "param", "take", "regex", "join"),
                field);
        boolean joins = derivation instanceof Derivation.Join;
        field.get("from").forbidUnless(!joins, "cannot be given together with join");
        field.get("with").forbidUnless(joins, "is only for join");
        field.get("trusted").forbidUnless(derivation instanceof Derivation.ClientIp, "is only for take: " + CLIENT_IP);
        Map<String, String> map = new HashMap<>();
        field.get("map").members().forEach((value, replacement) -> map.put(value, replacement.text()));
        return new DerivedField(
                name,
                field.get(joins ? "join" : "from").texts(),
                derivation,
                map,
                field.get("default").text());
    }

    private static Derivation derivation(String way, Setting field) {
        return switch (way) {
            case "param" -> new Derivation.Parameter(field.get(way).text());
            case "take" -> take(field);
            case "regex" -> new Derivation.Regex(field.get(way).text());
            case "join" -> new Derivation.Join(field.get("with").text(":"));
            default -> new Derivation.Copy();
        };
    }

    private static Derivation take(Setting field) {
        String label = field.get("take")
                .oneOf(Stream.concat(Arrays.stream(Take.values()).map(Take::label), Stream.of(CLIENT_IP))
                        .toArray(String[]::new));
        return Arrays.stream(Take.values())
                .filter(take -> take.label().equals(label))
                .findFirst()
                .<Derivation>map(Derivation.Part::new)
                .orElseGet(() -> new Derivation.ClientIp(field.get("trusted").texts()));
    }
}
