package dev.clicksieve.storage.definitions;

import dev.clicksieve.domain.text.Case;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A limit, count or measure, under whose name state is stored. Its text is the name of its definition.
 *
 * @param count the name of the count that it is or belongs to, and empty text for a limit
 */
public record RuleName(Kind kind, String name, String count) {
    public enum Kind {
        LIMIT,
        COUNT,
        MEASURE
    }

    static RuleName ofLimit(String name) {
        return new RuleName(Kind.LIMIT, name, "");
    }

    static RuleName ofCount(String name) {
        return new RuleName(Kind.COUNT, name, name);
    }

    public static RuleName ofMeasure(String name, String count) {
        return new RuleName(Kind.MEASURE, name, count);
    }

    /** Returns nothing for the definition of anything else, such as a list. */
    static Optional<RuleName> parse(String definition) {
        String[] words = definition.split(" ", -1);
        return switch (words[0]) {
            case "limit" -> Optional.of(ofLimit(words[1]));
            case "count" -> Optional.of(ofCount(words[1]));
            case "measure" -> Optional.of(ofMeasure(words[1], words[words.length - 1]));
            default -> Optional.empty();
        };
    }

    /** The rules among some definitions, in the order of their names. */
    static Stream<RuleName> among(Map<String, String> definitions) {
        return definitions.keySet().stream().sorted().flatMap(name -> parse(name).stream());
    }

    /** The count that a definition is of, or whose measure it is of. It is empty text for any other definition. */
    public static String countOf(String definition) {
        return parse(definition).map(RuleName::count).orElse("");
    }

    boolean isMeasureOf(String other) {
        return kind == Kind.MEASURE && count.equals(other);
    }

    RuleName named(String other) {
        return kind == Kind.COUNT ? ofCount(other) : new RuleName(kind, other, count);
    }

    /** Whether one of the two could be renamed to the other. */
    boolean isSiblingOf(RuleName other) {
        return named(other.name).equals(other);
    }

    @Override
    public String toString() {
        return Case.fold(kind.name()) + " " + name + (kind == Kind.MEASURE ? " of " + ofCount(count) : "");
    }
}
