package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers what is wrong with a pipeline, and has the checks that all kinds of rule share. */
final class Checks {
    final List<ConfigError> errors = new ArrayList<>();
    private final Pipeline pipeline;

    Checks(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    void conditions(String path, List<Only> conditions, boolean seesBlockedLines) {
        for (Only only : conditions) {
            field(path + "." + only.field(), only.field(), seesBlockedLines);
            only.condition().errors().forEach(error -> fail(path + "." + only.field(), error));
        }
    }

    /** @param length that of the rule's windows, or zero if it has none */
    void zone(String path, WindowZone zone, Duration length) {
        require(
                !length.isZero() || zone.equals(WindowZone.OF_THE_PIPELINE),
                path,
                "needs windows, as of window or per");
        zone.field().ifPresent(field -> {
            field(path, field);
            require(
                    length.toSeconds() % Duration.ofDays(1).toSeconds() == 0
                            || length.toSeconds() % Windows.MONTH.toSeconds() == 0,
                    path,
                    "is a field, which needs windows of whole days, such as 1d, 7d or 1mo");
        });
    }

    void window(String path, Duration length) {
        require(
                length.compareTo(Duration.ofSeconds(1)) >= 0 && length.toMillis() % 1000 == 0,
                path,
                "must be a whole number of seconds");
    }

    void field(String path, String field) {
        field(path, field, false);
    }

    void field(String path, String field, boolean seesBlockedLines) {
        if (!seesBlockedLines) {
            requireKnownBeforeTheRules(path, field);
        }
        knownField(path, field, pipeline.inputs());
    }

    void requireKnownBeforeTheRules(String path, String field) {
        require(
                !pipeline.fieldGraph().dependenciesOf(field).contains(Fields.RULE),
                path,
                (field.equals(Fields.RULE) ? "" : SafeText.quoted(field) + " comes from " + Fields.RULE + ", and ")
                        + Fields.RULE
                        + " is only for a count or measure that takes blocked lines, with of: [blocked], or observed ones");
    }

    void requireKnownBefore(Join join, String path, String field) {
        int needed = pipeline.fieldGraph().joinsBefore(List.of(field));
        if (needed > pipeline.joins().indexOf(join)) {
            fail(
                    path,
                    SafeText.quoted(field) + " comes from "
                            + pipeline.joins().get(needed - 1).title() + ", which has not run when a line reaches "
                            + join.title());
        }
    }

    void requireKnownBeforeTheJoins(String path, String field) {
        require(
                pipeline.fieldGraph().joinsBefore(List.of(field)) == 0,
                path,
                SafeText.quoted(field) + " comes from a join, and joins run later");
    }

    void knownField(String path, String field, List<Input> inputs) {
        Optional<Join> join = pipeline.fieldGraph().joinOf(field);
        if (join.isPresent()) {
            pipeline.fieldGraph().fieldOfPartner(field).ifPresent(ofPartner -> {
                field(path, ofPartner);
                requireKnownBefore(join.get(), path, ofPartner);
            });
        } else if (pipeline.fieldGraph().tableOf(field).isEmpty()
                && pipeline.fieldGraph().derivedField(field).isEmpty()
                && !Set.of(Fields.RULE, Fields.INPUT).contains(field)) {
            List<String> fields = inputs.stream()
                    .flatMap(input -> input.fields().stream())
                    .distinct()
                    .toList();
            List<String> added = Stream.of(
                            pipeline.derived().stream().map(DerivedField::name),
                            pipeline.tables().stream().map(table -> table.name() + ".*"),
                            pipeline.joins().stream()
                                    .flatMap(other -> Stream.of(other.fieldOf("*"), other.fieldOf(Join.DELAY))))
                    .flatMap(names -> names)
                    .toList();
            require(
                    !field.isEmpty() && inputs.stream().anyMatch(input -> input.mayHave(field)),
                    path,
                    (inputs.size() == 1 ? "the format has no field " : "no source has a field ")
                            + SafeText.quoted(field)
                            + (fields.isEmpty()
                                    ? ""
                                    : (inputs.size() == 1 ? "; it has " : "; they have ")
                                            + String.join(", ", fields)
                                            + (added.isEmpty()
                                                    ? ""
                                                    : "; the pipeline adds " + String.join(", ", added))));
        }
    }

    /** A name goes into store keys and file paths, so it may hold only a few kinds of character. Returns the path. */
    String name(String path, String name, Set<String> taken) {
        require(
                name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,63}"),
                path,
                "a name is up to 64 letters, digits, '-' and '_'");
        require(taken.add(name), path, "the name is already taken");
        return path;
    }

    void require(boolean holds, String path, String otherwise) {
        if (!holds) {
            fail(path, otherwise);
        }
    }

    void fail(String path, String message) {
        errors.add(new ConfigError(path, message));
    }
}
