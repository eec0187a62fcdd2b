package dev.clicksieve.domain.sieve;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.KeyedMatcher;
import dev.clicksieve.domain.blacklist.ListEdits;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.table.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that lines are judged by. The same line and the same rules always give the same judgement.
 *
 * @param references one version of each blacklist and table, under its reference key
 * @param now the time at which the batch was planned
 */
public record Rules(Pipeline pipeline, Map<String, Reference> references, Instant now) {
    /** The same rules, with an empty list or table in place of each one that is not among the references. */
    public Rules withEmptyDefaults() {
        Map<String, Reference> all = new HashMap<>(references);
        pipeline.blacklists().forEach(list -> all.putIfAbsent(list.referenceKey(), list.matcherOf(List.of())));
        pipeline.tables()
                .forEach(table -> all.putIfAbsent(
                        table.referenceKey(),
                        Lookup.of(List.copyOf(pipeline.needs().usedColumns(table)), () -> keys -> Map.of())));
        return new Rules(pipeline, all, now);
    }

    /** The list as it is in force, with its latest edits and without its exceptions. */
    public Matcher matcherOf(Blacklist list) {
        if (list.blocksByConditions()) {
            Optional<String> entry =
                    Optional.of(list.only().stream().map(Only::toString).collect(Collectors.joining(" and ")));
            return value -> entry;
        }
        Matcher built = (Matcher) reference(list.referenceKey());
        return list.withoutExceptions(
                references.get(list.editsKey()) instanceof ListEdits edits ? edits.applyTo(built) : built);
    }

    /** The lists whose entries make up {@link #matcherOf}. It blocks no value that none of them has. */
    public List<Matcher> entriesOf(Blacklist list) {
        Stream<Matcher> added =
                references.get(list.editsKey()) instanceof ListEdits edits ? edits.added().stream() : Stream.empty();
        return Stream.concat(Stream.of((Matcher) reference(list.referenceKey())), added)
                .toList();
    }

    /** Whether {@link #matcherOf} blocks just the values of the list as it was built, whatever a click's time. */
    public boolean isPlain(Blacklist list) {
        boolean isEdited = references.get(list.editsKey()) instanceof ListEdits edits && !edits.isEmpty();
        return !isEdited
                && list.exceptions().isEmpty()
                && reference(list.referenceKey()) instanceof KeyedMatcher built
                && !built.hasEnds();
    }

    /** The table's {@link Rows} or {@link Lookup}. */
    public Reference contentOf(Table table) {
        return reference(table.referenceKey());
    }

    /** Replaces each {@link Lookup} with other content, and keeps everything else. */
    public Rules replacingLookups(Function<Lookup, Reference> replacement) {
        Map<String, Reference> all = new HashMap<>(references);
        all.replaceAll((key, content) -> content instanceof Lookup lookup ? replacement.apply(lookup) : content);
        return new Rules(pipeline, all, now);
    }

    private Reference reference(String key) {
        return requireNonNull(references.get(key), key);
    }
}
