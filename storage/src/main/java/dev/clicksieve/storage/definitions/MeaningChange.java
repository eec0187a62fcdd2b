package dev.clicksieve.storage.definitions;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.text.SafeText;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A definition to which the pipeline gives another meaning than the store has.
 *
 * @param name that of the definition, such as {@code count report}
 */
public record MeaningChange(String name, Meaning before, Meaning after) {
    private static final int LONGEST_VALUE = 300;

    /** Says what has changed, by the keys of the pipeline file. */
    String inWords() {
        Stream<String> inSettings = differences(settingsOf(before.parts(), ""), settingsOf(after.parts(), ""));
        Stream<String> all = Stream.concat(inSettings, Stream.concat(differencesInTimes(), differencesInFields()));
        return name + " has changed: " + SafeText.printable(all.collect(Collectors.joining(", and ")));
    }

    /** The count that has changed, or whose measure has. It is empty text for anything else. */
    public String count() {
        return RuleName.countOf(name);
    }

    /** Whether a count itself has changed, and not one of its measures. */
    private boolean isOfACount() {
        return name.equals(Definitions.nameOfCount(count()));
    }

    /** Whether a count has gained a sum or a distinct count of its own. */
    public boolean addsAColumn() {
        return isOfACount()
                && Stream.of("sum", "distinct")
                        .anyMatch(part ->
                                before.text(part).isEmpty() && after.text(part).isPresent());
    }

    /** The zone and the times belong to the windows, so they need no mention where windows have come or gone. */
    private boolean haveWindowsComeOrGone() {
        return before.text("zone").isEmpty() != after.text("zone").isEmpty();
    }

    private Stream<String> differencesInTimes() {
        if (before.hasTimesOf(after) || haveWindowsComeOrGone()) {
            return Stream.empty();
        }
        List<String> shared = before.sourcesSharedWith(after);
        if (shared.isEmpty()) {
            return differences(
                    settingsOf(before.times().values().iterator().next(), ""),
                    settingsOf(after.times().values().iterator().next(), ""));
        }
        return shared.stream().flatMap(source -> differences(timeOf(before, source), timeOf(after, source)));
    }

    private Map<String, String> timeOf(Meaning meaning, String source) {
        return settingsOf(
                requireNonNull(meaning.times().get(source)), source.isEmpty() ? "" : "sources." + source + ".");
    }

    /** A field that only one meaning uses is named already by the setting that uses it. */
    private Stream<String> differencesInFields() {
        Map<String, String> earlier = rulesOfFieldsIn(before);
        Map<String, String> later = rulesOfFieldsIn(after);
        earlier.keySet().retainAll(later.keySet());
        later.keySet().retainAll(earlier.keySet());
        return differences(earlier, later);
    }

    private static Stream<String> differences(Map<String, String> earlier, Map<String, String> later) {
        return Stream.concat(earlier.keySet().stream(), later.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(earlier.get(key), later.get(key)))
                .map(key -> key + " was " + SafeText.excerpt(earlier.getOrDefault(key, "not set"), LONGEST_VALUE)
                        + " and is now " + SafeText.excerpt(later.getOrDefault(key, "not set"), LONGEST_VALUE));
    }

    private Map<String, String> settingsOf(Map<String, Object> parts, String prefix) {
        Map<String, String> settings = new LinkedHashMap<>();
        parts.forEach((part, value) -> {
            if (value instanceof Map<?, ?> byField) {
                byField.forEach((field, condition) -> settings.put(keyOf(part) + "." + field, asWritten(condition)));
            } else {
                boolean isZone = Set.of("zone", Definitions.OWN_ZONE, Definitions.WRITTEN_IN)
                        .contains(part);
                settings.put(prefix + keyOf(part), isZone && value.equals("Z") ? "UTC" : asWritten(value));
            }
        });
        if (haveWindowsComeOrGone()) {
            settings.remove(keyOf("zone"));
        }
        return settings;
    }

    private String keyOf(String part) {
        return switch (part) {
            case "window" -> count().isEmpty() ? "per" : part;
            case "only" -> isOfACount() ? "the pipeline's only" : part;
            case Definitions.OWN_ONLY -> "only";
            case Definitions.OWN_ZONE, Definitions.ZONE_FIELD -> "zone";
            case Definitions.TIME -> "time.field";
            case "zone", Definitions.WRITTEN_IN -> "time." + part;
            case "missing" -> "the missing of its tables";
            default -> part;
        };
    }

    /** A value as a pipeline file would have it. */
    private static String asWritten(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + asWritten(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(MeaningChange::asWritten).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Number) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        return value.toString();
    }

    private static Map<String, String> rulesOfFieldsIn(Meaning meaning) {
        Map<String, String> rules = new LinkedHashMap<>();
        Stream.concat(fieldsIn(meaning.parts()), fieldsIn(meaning.times()))
                .flatMap(FieldMeaning::withInputs)
                .forEach(field ->
                        rules.put("the field " + field, field.rule().isEmpty() ? "read from the line" : field.rule()));
        return rules;
    }

    private static Stream<FieldMeaning> fieldsIn(Object part) {
        if (part instanceof Map<?, ?> map) {
            return Stream.concat(fieldsIn(map.keySet()), fieldsIn(map.values()));
        } else if (part instanceof Collection<?> parts) {
            return parts.stream().flatMap(MeaningChange::fieldsIn);
        }
        return part instanceof FieldMeaning field ? Stream.of(field) : Stream.empty();
    }
}
