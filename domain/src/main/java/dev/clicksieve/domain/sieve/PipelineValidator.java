package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Timing;
import io.vavr.collection.Seq;
import io.vavr.control.Validation;
import java.time.DateTimeException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds everything that is wrong with a pipeline before any line is read. */
final class PipelineValidator {
    private final Pipeline pipeline;
    private final Checks checks;

    private PipelineValidator(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.checks = new Checks(pipeline);
    }

    static Validation<Seq<ConfigError>, Pipeline> of(Pipeline pipeline) {
        PipelineValidator validator = new PipelineValidator(pipeline);
        validator.all();
        List<ConfigError> errors = validator.checks.errors;
        return errors.isEmpty()
                ? Validation.valid(pipeline)
                : Validation.invalid(io.vavr.collection.List.ofAll(errors));
    }

    private void all() {
        checks.name("name", pipeline.name(), new HashSet<>());
        Set<String> inputs = new HashSet<>();
        for (Input input : pipeline.inputs()) {
            boolean isOnly = pipeline.inputs().size() == 1 && input.name().isEmpty();
            input(isOnly ? "" : checks.name("sources." + input.name(), input.name(), inputs) + ".", input);
        }
        Set<String> derived = new HashSet<>();
        pipeline.derived()
                .forEach(field -> derived(checks.name("fields." + field.name(), field.name(), derived), field));
        checks.conditions("only", pipeline.only(), false);
        pipeline.only().forEach(only -> checks.requireKnownBeforeTheJoins("only." + only.field(), only.field()));
        Set<String> rules = new HashSet<>();
        pipeline.blacklists()
                .forEach(list -> blacklist(checks.name("blacklists." + list.name(), list.name(), rules), list));
        pipeline.joins()
                .forEach(join -> new JoinValidator(pipeline, checks)
                        .validate(checks.name("joins." + join.name(), join.name(), rules), join));
        pipeline.limits()
                .forEach(limit -> new LimitValidator(checks)
                        .validate(checks.name("limits." + limit.name(), limit.name(), rules), limit));
        checks.require(pipeline.limits().size() <= Limit.MOST, "limits", "there can be at most " + Limit.MOST);
        Set<String> tables = new HashSet<>();
        pipeline.tables().forEach(table -> table(checks.name("tables." + table.name(), table.name(), tables), table));
        Set<String> counts = new HashSet<>();
        pipeline.counts()
                .forEach(count -> new CountValidator(pipeline, checks)
                        .validate(checks.name("counts." + count.name(), count.name(), counts), count));
    }

    /** @param prefix what the paths of the source's own settings start with */
    private void input(String prefix, Input input) {
        Set<String> seen = new HashSet<>();
        input.fields()
                .forEach(field -> checks.require(
                        field.isEmpty() || seen.add(Case.fold(field)),
                        prefix + "format.fields",
                        SafeText.quoted(field) + " is named twice"));
        Timing timing = input.timing();
        checks.require(
                timing.zone().normalized().equals(pipeline.zone().normalized()),
                prefix + "time.zone",
                "differs from that of another source, so set time.zone at the top to the zone that windows follow");
        if (timing.isInLine()) {
            checks.requireKnownBeforeTheRules(prefix + "time.field", timing.field());
            checks.requireKnownBeforeTheJoins(prefix + "time.field", timing.field());
            checks.knownField(prefix + "time.field", timing.field(), List.of(input));
        }
        try {
            var unused = timing.reader();
        } catch (IllegalArgumentException | DateTimeException e) {
            checks.fail(
                    prefix + "time.pattern",
                    SafeText.quoted(timing.pattern()) + " is not a pattern: " + e.getMessage());
        }
        checks.require(timing.pattern().isEmpty() || timing.isInLine(), prefix + "time.pattern", "needs time.field");
    }

    private void derived(String path, DerivedField field) {
        checks.require(
                !field.name().startsWith("_"), path, "names that start with '_' are kept for Clicksieve's own fields");
        checks.require(
                !field.from().isEmpty(),
                path,
                field.derivation() instanceof Derivation.Product
                        ? "needs a field in multiply, beside the numbers"
                        : "needs from, join or multiply");
        checks.conditions(path + ".only", field.only(), true);
        field.from().stream().forEach(input -> checks.knownField(path, input, pipeline.inputs()));
        field.derivation().errors().forEach(error -> checks.fail(path, error));
        checks.require(
                field.fields().stream()
                        .flatMap(input -> pipeline.fieldGraph().dependenciesOf(input).stream())
                        .noneMatch(field.name()::equals),
                path,
                "is worked out from itself, directly or through other fields; give the result a name of its own");
    }

    private void blacklist(String path, Blacklist list) {
        checks.conditions(path + ".only", list.only(), false);
        if (list.blocksByConditions()) {
            boolean hasEntries = !list.origin().equals(new Origin.Values(List.of()))
                    || !list.exceptions().isEmpty();
            checks.require(
                    !hasEntries && !list.only().isEmpty(),
                    path + ".field",
                    "is required, unless the list has only an only");
        } else {
            checks.field(path + ".field", list.field());
        }
        if (list.origin() instanceof Origin.Values values) {
            entries(path + ".values", list, values.entries());
        }
        entries(path + ".except", list, list.exceptions());
    }

    private void entries(String path, Blacklist list, List<String> entries) {
        entries.forEach(entry -> list.faultOf(entry).ifPresent(fault -> checks.fail(path, fault)));
    }

    /** A table may be keyed on a field of any other table, unless that leads back to itself. */
    private void table(String path, Table table) {
        checks.field(path + ".field", table.field());
        boolean hasRanges = table.origin() instanceof Origin.File || table.origin() instanceof Origin.Sql;
        checks.require(hasRanges || !table.matchesAddresses(), path + ".match", "ip needs a file or sql");
        checks.require(
                !(table.origin() instanceof Origin.Redis redis)
                        || redis.key().split(Pattern.quote(Origin.Redis.VALUE), -1).length == 2,
                path + ".redis.key",
                "must have {} once, where the value goes, as in \"user:{}\"");
        boolean isInCycle = pipeline.fieldGraph().dependenciesOf(table.field()).stream()
                .anyMatch(field -> table.columnOf(field).isPresent());
        checks.require(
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
        checks.require(!isAsked, path, "needs a file, sql or a stored table");
        checks.require(
                !table.matchesAddresses() && !table.isMaxMindDatabase(),
                path,
                "cannot be given for a table of addresses");
        checks.require(!table.validFrom().equalsIgnoreCase(table.key()), path, "must be another column than the key");
        checks.require(
                pipeline.timeFields()
                        .flatMap(field -> pipeline.fieldGraph().dependenciesOf(field).stream())
                        .allMatch(field -> pipeline.fieldGraph().tableOf(field).isEmpty()),
                path,
                "needs a time.field that does not come from a table");
    }
}
