package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Max;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Timing;
import io.vavr.collection.Seq;
import io.vavr.control.Validation;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds everything that is wrong with a pipeline before any line is read. */
final class PipelineValidator {
    private final Pipeline pipeline;
    private final List<ConfigError> errors = new ArrayList<>();

    private PipelineValidator(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    static Validation<Seq<ConfigError>, Pipeline> of(Pipeline pipeline) {
        PipelineValidator checks = new PipelineValidator(pipeline);
        checks.all();
        return checks.errors.isEmpty()
                ? Validation.valid(pipeline)
                : Validation.invalid(io.vavr.collection.List.ofAll(checks.errors));
    }

    private void all() {
        name("name", pipeline.name(), new HashSet<>());
        Set<String> inputs = new HashSet<>();
        for (Input input : pipeline.inputs()) {
            boolean isOnly = pipeline.inputs().size() == 1 && input.name().isEmpty();
            input(isOnly ? "" : name("sources." + input.name(), input.name(), inputs) + ".", input);
        }
        Set<String> derived = new HashSet<>();
        pipeline.derived().forEach(field -> derived(name("fields." + field.name(), field.name(), derived), field));
        conditions("only", pipeline.only(), false);
        Set<String> rules = new HashSet<>();
        pipeline.blacklists().forEach(list -> blacklist(name("blacklists." + list.name(), list.name(), rules), list));
        pipeline.limits().forEach(limit -> limit(name("limits." + limit.name(), limit.name(), rules), limit));
        require(pipeline.limits().size() <= Limit.MOST, "limits", "there can be at most " + Limit.MOST);
        Set<String> tables = new HashSet<>();
        pipeline.tables().forEach(table -> table(name("tables." + table.name(), table.name(), tables), table));
        Set<String> counts = new HashSet<>();
        pipeline.counts().forEach(count -> count(name("counts." + count.name(), count.name(), counts), count));
    }

    /** @param prefix what the paths of the source's own settings start with */
    private void input(String prefix, Input input) {
        Set<String> seen = new HashSet<>();
        input.fields()
                .forEach(field -> require(
                        field.isEmpty() || seen.add(Case.fold(field)),
                        prefix + "format.fields",
                        SafeText.quoted(field) + " is named twice"));
        Timing timing = input.timing();
        require(
                timing.zone().normalized().equals(pipeline.zone().normalized()),
                prefix + "time.zone",
                "differs from that of another source, so set time.zone at the top to the zone that windows follow");
        if (timing.isInLine()) {
            requireKnownBeforeTheRules(prefix + "time.field", timing.field());
            knownField(prefix + "time.field", timing.field(), List.of(input));
        }
        try {
            var unused = timing.reader();
        } catch (IllegalArgumentException | DateTimeException e) {
            errors.add(new ConfigError(
                    prefix + "time.pattern",
                    SafeText.quoted(timing.pattern()) + " is not a pattern: " + e.getMessage()));
        }
        require(timing.pattern().isEmpty() || timing.isInLine(), prefix + "time.pattern", "needs time.field");
    }

    private void derived(String path, DerivedField field) {
        require(!field.name().startsWith("_"), path, "names that start with '_' are kept for Clicksieve's own fields");
        require(
                !field.from().isEmpty(),
                path,
                field.derivation() instanceof Derivation.Product
                        ? "needs a field in multiply, beside the numbers"
                        : "needs from, join or multiply");
        conditions(path + ".only", field.only(), true);
        field.from().stream().forEach(input -> knownField(path, input, pipeline.inputs()));
        field.derivation().errors().forEach(error -> errors.add(new ConfigError(path, error)));
        require(
                field.fields().stream()
                        .flatMap(input -> pipeline.fieldGraph().dependenciesOf(input).stream())
                        .noneMatch(field.name()::equals),
                path,
                "is worked out from itself, directly or through other fields; give the result a name of its own");
    }

    private void conditions(String path, List<Only> conditions, boolean seesBlockedLines) {
        for (Only only : conditions) {
            field(path + "." + only.field(), only.field(), seesBlockedLines);
            only.condition().errors().forEach(error -> errors.add(new ConfigError(path + "." + only.field(), error)));
        }
    }

    private void blacklist(String path, Blacklist list) {
        conditions(path + ".only", list.only(), false);
        field(path + ".field", list.field());
        if (list.origin() instanceof Origin.Values values) {
            entries(path + ".values", list, values.entries());
        }
        entries(path + ".except", list, list.exceptions());
    }

    private void entries(String path, Blacklist list, List<String> entries) {
        entries.forEach(entry -> list.faultOf(entry).ifPresent(fault -> errors.add(new ConfigError(path, fault))));
    }

    private void limit(String path, Limit limit) {
        conditions(path + ".only", limit.only(), false);
        require(!limit.by().isEmpty(), path + ".by", "needs at least one field");
        limit.by().forEach(field -> field(path + ".by", field));
        limit.maxField().ifPresent(field -> field(path + ".max", field));
        if (limit.max() instanceof Max.Fixed fixed) {
            BigDecimal max = fixed.value().stripTrailingZeros();
            require(
                    max.signum() > 0 && (limit.isBudget() || max.scale() <= 0),
                    path + ".max",
                    limit.isBudget() ? "must be more than 0" : "must be a whole number from 1");
        }
        if (limit.slides()) {
            require(limit.per().toMillis() > 0, path + ".within", "must be longer than zero");
        } else {
            window(path + ".per", limit.per());
        }
        if (limit.isBudget()) {
            field(path + ".sum", limit.sum());

            require(!limit.bans(), path + ".ban", "cannot be given for a budget");
        }
        require(!limit.remember().isNegative(), path + ".remember", "cannot be negative");
        if (limit.bans()) {
            require(
                    limit.by().contains(limit.ban().field()),
                    path + ".ban.field",
                    "must be one of the limit's by fields");
            require(limit.ban().span().toMillis() > 0, path + ".ban.for", "must be longer than zero");
        }
    }

    private void count(String path, Count count) {
        require(!count.outcomes().isEmpty(), path + ".of", "needs counted, blocked or both");
        conditions(path + ".only", count.only(), count.takes(Outcome.BLOCKED));
        count.by().forEach(field -> field(path + ".by", field, count.takes(Outcome.BLOCKED)));
        require(Set.copyOf(count.by()).size() == count.by().size(), path + ".by", "names a field twice");
        Set<String> names = new HashSet<>();
        count.namedMeasures().forEach(measure -> name(path + ".measures." + measure.name(), measure.name(), names));
        for (Measure measure : count.measures()) {
            String ofMeasure = measure.name().isEmpty() ? path : path + ".measures." + measure.name();
            if (measure instanceof Measure.Ratio ratio) {
                ratio(ofMeasure + ".ratio", ratio, count);
            } else {
                aggregated(ofMeasure, (Measure.Aggregated) measure, count);
            }
        }
        if (count.isWindowed()) {
            window(path + ".window", count.window());
        }
        require(count.keep().isZero() || count.isWindowed(), path + ".keep", "needs a window");
        require(!count.keep().isNegative(), path + ".keep", "cannot be negative");
        if (count.publication().isWanted()) {
            publication(path + ".publish.key", count);
        }
    }

    private void publication(String path, Count count) {
        String key = count.publication().key();
        require(
                key.contains(Publication.WINDOW) == count.isWindowed(),
                path,
                count.isWindowed()
                        ? "needs " + Publication.WINDOW + " in it, as each window gets a key"
                        : "has " + Publication.WINDOW + ", but the count has no windows");
        require(!key.startsWith("clicksieve:"), path, "cannot start with clicksieve:, as the keys of pipelines do");
        List<String> keys = pipeline.counts().stream()
                .map(other -> other.publication().key())
                .toList();
        require(Collections.frequency(keys, key) == 1, path, "is that of another count too");
    }

    private void aggregated(String path, Measure.Aggregated measure, Count count) {
        boolean seesBlockedLines = count.outcomesOf(measure).contains(Outcome.BLOCKED);
        conditions(path + ".only", measure.only(), seesBlockedLines);
        if (!(measure.aggregate() instanceof Aggregate.Clicks)) {
            field(
                    path + (measure.aggregate() instanceof Aggregate.Sum ? ".sum" : ".distinct"),
                    measure.aggregate().field(),
                    seesBlockedLines);
        }
    }

    private void ratio(String path, Measure.Ratio ratio, Count count) {
        List<String> operands = Stream.concat(count.aggregated().stream().map(Measure::name), Stream.of(Count.CLICKS))
                .filter(name -> !name.isEmpty()
                        && count.measures().stream()
                                .noneMatch(other -> other instanceof Measure.Ratio
                                        && other.name().equals(name)))
                .distinct()
                .toList();
        for (String name : List.of(ratio.numerator(), ratio.denominator())) {
            String lacks = "the count has no measure " + SafeText.quoted(name) + " that can be divided";
            require(operands.contains(name), path, lacks + "; it has " + String.join(", ", operands));
        }
    }

    private void window(String path, Duration length) {
        require(
                length.compareTo(Duration.ofSeconds(1)) >= 0 && length.toMillis() % 1000 == 0,
                path,
                "must be a whole number of seconds");
    }

    /** A table may be keyed on a field of any other table, unless that leads back to itself. */
    private void table(String path, Table table) {
        field(path + ".field", table.field());
        boolean hasRanges = table.origin() instanceof Origin.File || table.origin() instanceof Origin.Sql;
        require(hasRanges || !table.matchesAddresses(), path + ".match", "ip needs a file or sql");
        require(
                !(table.origin() instanceof Origin.Redis redis)
                        || redis.key().split(Pattern.quote(Origin.Redis.VALUE), -1).length == 2,
                path + ".redis.key",
                "must have {} once, where the value goes, as in \"user:{}\"");
        boolean isInCycle = pipeline.fieldGraph().dependenciesOf(table.field()).stream()
                .anyMatch(field -> table.columnOf(field).isPresent());
        require(
                !isInCycle,
                path + ".field",
                SafeText.quoted(table.field()) + " depends on table " + table.name() + " itself");
        if (table.isDated()) {
            dated(path + ".valid-from", table);
        }
    }

    private void dated(String path, Table table) {
        boolean isAsked = table.origin() instanceof Origin.Redis
                || (table.origin() instanceof Origin.Given given && given.reference() instanceof Lookup);
        require(!isAsked, path, "needs a file, sql or a stored table");
        require(
                !table.matchesAddresses() && !table.isMaxMindDatabase(),
                path,
                "cannot be given for a table of addresses");
        require(!table.validFrom().equalsIgnoreCase(table.key()), path, "must be another column than the key");
        require(
                pipeline.timeFields()
                        .flatMap(field -> pipeline.fieldGraph().dependenciesOf(field).stream())
                        .allMatch(field -> pipeline.fieldGraph().tableOf(field).isEmpty()),
                path,
                "needs a time.field that does not come from a table");
    }

    private void field(String path, String field) {
        field(path, field, false);
    }

    private void field(String path, String field, boolean seesBlockedLines) {
        if (!seesBlockedLines) {
            requireKnownBeforeTheRules(path, field);
        }
        knownField(path, field, pipeline.inputs());
    }

    private void requireKnownBeforeTheRules(String path, String field) {
        require(
                !pipeline.fieldGraph().dependenciesOf(field).contains(Fields.RULE),
                path,
                (field.equals(Fields.RULE) ? "" : SafeText.quoted(field) + " comes from " + Fields.RULE + ", and ")
                        + Fields.RULE + " is only for a count or measure that takes blocked lines, with of: [blocked]");
    }

    private void knownField(String path, String field, List<Input> inputs) {
        if (pipeline.fieldGraph().tableOf(field).isEmpty()
                && pipeline.fieldGraph().derivedField(field).isEmpty()
                && !Set.of(Fields.RULE, Fields.INPUT).contains(field)) {
            List<String> fields = inputs.stream()
                    .flatMap(input -> input.fields().stream())
                    .distinct()
                    .toList();
            require(
                    !field.isEmpty() && inputs.stream().anyMatch(input -> input.mayHave(field)),
                    path,
                    (inputs.size() == 1 ? "the format has no field " : "no source has a field ")
                            + SafeText.quoted(field)
                            + (fields.isEmpty()
                                    ? ""
                                    : (inputs.size() == 1 ? "; it has " : "; they have ") + String.join(", ", fields)));
        }
    }

    /** A name goes into store keys and file paths, so it may hold only a few kinds of character. Returns the path. */
    private String name(String path, String name, Set<String> taken) {
        require(
                name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,63}"),
                path,
                "a name is up to 64 letters, digits, '-' and '_'");
        require(taken.add(name), path, "the name is already taken");
        return path;
    }

    private void require(boolean holds, String path, String otherwise) {
        if (!holds) {
            errors.add(new ConfigError(path, otherwise));
        }
    }
}
