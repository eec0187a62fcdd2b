package dev.clicksieve.storage.definitions;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the values of a field come from, as a stored definition says it. The entries of a {@code map} are left out,
 * because they may be edited as the rows of a table may.
 *
 * @param rule how the field is derived or looked up, in words; empty for a field of the line
 */
record FieldMeaning(String name, String rule, List<FieldMeaning> inputs) {
    private static final Pattern LOOK_UP = Pattern.compile("(?s)(.+?) (where .+? (?:=|holds)) (.*)");

    /** Reads the text that {@link Definitions} writes for a field. */
    static FieldMeaning of(Object stored) {
        String text = stored.toString();
        if (text.startsWith("{\"name\":")) {
            return derived(Json.readTree(text));
        }
        Matcher lookUp = LOOK_UP.matcher(text);
        if (!lookUp.matches()) {
            return new FieldMeaning(text, "", List.of());
        }
        FieldMeaning input = of(lookUp.group(3));
        return new FieldMeaning(lookUp.group(1), "looked up " + lookUp.group(2) + " " + input, List.of(input));
    }

    private static FieldMeaning derived(Map<String, Object> field) {
        List<FieldMeaning> inputs = ((List<?>) requireNonNull(field.get("from")))
                .stream().map(FieldMeaning::of).toList();
        String by = field.containsKey("by") ? field.get("by") + " " : "";
        String from = "from " + inputs.stream().map(FieldMeaning::name).collect(Collectors.joining(", "));
        String fallback = field.containsKey("default") ? " with the default " + field.get("default") : "";
        List<FieldMeaning> all = new ArrayList<>(inputs);
        StringJoiner only = new StringJoiner(" and ", " only where ", "").setEmptyValue("");
        ((Map<?, ?>) field.getOrDefault("only", Map.of())).forEach((stored, condition) -> {
            FieldMeaning tested = of(stored);
            all.add(tested);
            only.add(tested + " is " + Json.write(requireNonNull(condition)));
        });
        return new FieldMeaning(requireNonNull(field.get("name")).toString(), by + from + fallback + only, all);
    }

    /** This field and all that it is worked out from. */
    Stream<FieldMeaning> withInputs() {
        return Stream.concat(Stream.of(this), inputs.stream().flatMap(FieldMeaning::withInputs));
    }

    @Override
    public String toString() {
        return name;
    }
}
