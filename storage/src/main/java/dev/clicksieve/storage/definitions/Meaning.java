package dev.clicksieve.storage.definitions;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The text of a definition, read back so that it can be compared with another. Each field in it is a
 * {@link FieldMeaning}.
 *
 * @param times where each source takes its times from, by the source's name; the only source has an empty name
 */
public record Meaning(Map<String, Object> parts, Map<String, Map<String, Object>> times) {
    static Meaning of(String text) {
        Map<String, Object> parts = read(Json.readTree(text));
        Map<String, Object> ownTime = new LinkedHashMap<>(parts);
        ownTime.keySet().retainAll(Set.of(Definitions.WRITTEN_IN, Definitions.TIME));
        parts.keySet().removeAll(ownTime.keySet());
        Map<String, Map<String, Object>> times = new LinkedHashMap<>();
        if (parts.remove(Definitions.SOURCES) instanceof Map<?, ?> bySource) {
            bySource.forEach((source, time) -> times.put(source.toString(), read((Map<?, ?>) time)));
        } else {
            times.put("", ownTime);
        }
        return new Meaning(parts, times);
    }

    boolean agreesWith(Meaning other) {
        return parts.equals(other.parts) && hasTimesOf(other);
    }

    /**
     * Sources may come and go, so a source's time must agree only with the one that the other meaning has under its
     * name. If no name is shared, any one time must agree.
     */
    boolean hasTimesOf(Meaning other) {
        List<String> shared = sourcesSharedWith(other);
        return shared.isEmpty()
                ? !Collections.disjoint(times.values(), other.times.values())
                : shared.stream().allMatch(source -> Objects.equals(times.get(source), other.times.get(source)));
    }

    List<String> sourcesSharedWith(Meaning other) {
        return times.keySet().stream().filter(other.times::containsKey).toList();
    }

    /** Whether the rows of two counts are by fields of the same names, and in the same windows. */
    boolean hasRowsOf(Meaning other) {
        List<String> names = by().stream().map(Case::fold).toList();
        return names.equals(other.by().stream().map(Case::fold).toList())
                && hasSame(other, "window", "zone", Definitions.OWN_ZONE)
                && zone().field().isPresent() == other.zone().field().isPresent();
    }

    boolean hasSame(Meaning other, String... names) {
        return Stream.of(names).allMatch(name -> Objects.equals(parts.get(name), other.parts.get(name)));
    }

    public boolean isRatio() {
        return parts.containsKey(Definitions.RATIO);
    }

    /** Whether the totals of two measures can be added up. */
    boolean hasKindOf(Meaning other) {
        return Stream.of("sum", "distinct", Definitions.RATIO)
                .allMatch(name -> parts.containsKey(name) == other.parts.containsKey(name));
    }

    /** The column that a measure of this meaning is, without its conditions. */
    Measure asMeasure(String name) {
        if (isRatio()) {
            List<String> operands = texts(Definitions.RATIO);
            return Measure.ratio(name, operands.get(0), operands.get(1));
        }
        return text("sum")
                .map(field -> Measure.sum(name, field))
                .or(() -> text("distinct").map(field -> Measure.distinct(name, field)))
                .orElseGet(() -> Measure.lines(name));
    }

    /** How a count of this meaning puts clicks into windows, if it has any. */
    public static Optional<Windowing> windowingOf(String text) {
        Meaning meaning = of(text);
        return meaning.text("zone").map(zone -> new Windowing(meaning.window(), meaning.zone(), ZoneId.of(zone)));
    }

    /** The length of the windows or of the sliding spans, or zero if there are none. */
    Duration window() {
        return text("window")
                .or(() -> text("within"))
                .flatMap(Durations::parsePer)
                .orElse(Duration.ZERO);
    }

    WindowZone zone() {
        return text(Definitions.ZONE_FIELD)
                .<WindowZone>map(WindowZone.OfField::new)
                .or(() -> text(Definitions.OWN_ZONE).map(ZoneId::of).map(WindowZone.Fixed::new))
                .orElse(WindowZone.OF_THE_PIPELINE);
    }

    /** The names of the {@code by} fields. */
    List<String> by() {
        return texts("by");
    }

    /** A part that is text, or the name of a part that is a field. */
    Optional<String> text(String name) {
        return Optional.ofNullable(parts.get(name)).map(Object::toString);
    }

    List<String> texts(String name) {
        return ((List<?>) parts.getOrDefault(name, List.of()))
                .stream().map(Object::toString).toList();
    }

    private static Map<String, Object> read(Map<?, ?> stored) {
        Map<String, Object> parts = new LinkedHashMap<>();
        stored.forEach((name, value) -> parts.put(name.toString(), read(name.toString(), requireNonNull(value))));
        return parts;
    }

    private static Object read(String name, Object value) {
        return switch (name) {
            case "by" -> ((List<?>) value).stream().map(FieldMeaning::of).toList();
            case "sum", "distinct", "field", Definitions.TIME, Definitions.ZONE_FIELD -> FieldMeaning.of(value);
            case "only", Definitions.OWN_ONLY -> {
                Map<FieldMeaning, Object> byField = new LinkedHashMap<>();
                ((Map<?, ?>) value).forEach((field, condition) -> byField.put(FieldMeaning.of(field), condition));
                yield byField;
            }
            default -> value;
        };
    }
}
