package dev.clicksieve.application.explain;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Increment;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Judgement;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts into words what each step has done with one line. */
final class ExplanationSteps {
    private final Rules rules;
    private final Pipeline pipeline;
    private final Judgement judgement;
    private final Map<String, String> ownFields;
    private final List<String> ofJoins;
    private final List<String> usages;
    private final Fate fate;
    private final Predicate<Cell> isExpired;
    private final List<Explanation.Step> steps = new ArrayList<>();
    private final Set<Table> shownTables = new HashSet<>();

    /**
     * @param ofJoins what {@link ExplainedJoins} says for each join that the line has reached
     * @param usages the {@link UsageText} of each limit, or none if the line is stopped before they are asked
     */
    ExplanationSteps(
            Rules rules,
            Judgement judgement,
            Map<String, String> ownFields,
            List<String> ofJoins,
            List<String> usages,
            Predicate<Cell> isExpired) {
        this.rules = rules;
        this.pipeline = rules.pipeline();
        this.judgement = judgement;
        this.ownFields = ownFields;
        this.ofJoins = ofJoins;
        this.usages = usages;
        this.fate = judgement.fate();
        this.isExpired = isExpired;
    }

    Explanation all() {
        if (judgement.isParsed()) {
            showFields();
        }
        if (fate instanceof Fate.Rejected rejected) {
            add(Explanation.RESULT, verdictOn(rejected.reason().label(), rejected.detail()));
            return new Explanation(steps);
        }
        if (passesOnly() && passesLists(0) && passesJoins() && passesLimits()) {
            pipeline.tables().forEach(this::showTable);
        }
        pipeline.counts().stream()
                .filter(count -> !(fate instanceof Fate.Skipped)
                        && count.takes(fate instanceof Fate.Blocked ? Outcome.BLOCKED : Outcome.COUNTED))
                .filter(count -> count.only().stream()
                        .noneMatch(only -> pipeline.fieldGraph().dependsOnTheRule(only.field())))
                .forEach(count -> whyNotApplied(count.only()).ifPresent(why -> add("count " + count.name(), why)));
        judgement.increments().forEach(this::showIncrement);
        add(
                Explanation.RESULT,
                fate instanceof Fate.Blocked blocked
                        ? "blocked by " + blocked.rule()
                        : fate instanceof Fate.Skipped ? "skipped" : "counted");
        return new Explanation(steps);
    }

    static String verdictOn(String reason, String detail) {
        return "rejected as " + reason + ": " + detail;
    }

    private void showFields() {
        add("fields", pairs(ownFields.keySet().stream(), field -> ownFields.getOrDefault(field, "")));
        if (!pipeline.addedFields().isEmpty()) {
            pipeline.derived().forEach(field -> showTableOf(field.name()));
            add("derived", pairs(pipeline.addedFields().stream(), judgement.fields()::get));
        }
    }

    private boolean passesOnly() {
        for (Only only : pipeline.only()) {
            showTableOf(only.field());
            boolean skips =
                    fate instanceof Fate.Skipped skipped && skipped.field().equals(only.field());
            add("only " + only.field(), skips ? "not " + only.condition() : "passes");
            if (skips) {
                return false;
            }
        }
        add("time", TimeText.of(((Fate.OfClick) fate).click().time(), pipeline.zone()));
        return true;
    }

    private boolean passesJoins() {
        for (int i = 0; i < ofJoins.size(); i++) {
            Join join = pipeline.joins().get(i);
            join.fields().forEach(this::showTableOf);
            add(join.title(), ofJoins.get(i).isEmpty() ? passes(join.only()) : ofJoins.get(i));
            if (blockedBy(join.name()).isPresent() || !passesLists(i + 1)) {
                return false;
            }
        }
        return true;
    }

    private boolean passesLists(int afterJoins) {
        for (Blacklist list : pipeline.needs().listsAfter(afterJoins)) {
            UnaryOperator<String> matches =
                    entry -> list.blocksByConditions() ? entry : "matches entry " + SafeText.quoted(entry);
            list.fields().forEach(this::showTableOf);
            Optional<String> observed =
                    observedBy(list.name()).map(entry -> matches.apply(entry) + ", but only observes");
            Optional<String> blocking = blockedBy(list.name()).map(matches);
            add("blacklist " + list.name(), blocking.or(() -> observed).orElseGet(() -> passes(list.only())));
            if (blocking.isPresent()) {
                return false;
            }
        }
        return true;
    }

    private boolean passesLimits() {
        for (int i = 0; i < pipeline.limits().size(); i++) {
            Limit limit = pipeline.limits().get(i);
            String usage = usages.isEmpty() || usages.get(i).isEmpty() ? "" : "; " + usages.get(i);
            limit.fields().forEach(this::showTableOf);
            blockedBy(limit.name())
                    .or(() -> observedBy(limit.name()).map(reason -> reason + ", but only observes"))
                    .or(() -> Optional.of(passes(limit.only())).filter(unused -> fate instanceof Fate.Counted))
                    .ifPresent(verdict -> add("limit " + limit.name(), verdict + usage));
        }
        return fate instanceof Fate.Counted;
    }

    private String passes(List<Only> only) {
        return whyNotApplied(only).orElse("passes");
    }

    private Optional<String> whyNotApplied(List<Only> conditions) {
        return conditions.stream()
                .filter(only ->
                        !Only.allOf(List.of(only), pipeline::decimalMarkOf).test(judgement.fields()))
                .findFirst()
                .map(only -> "does not apply, as " + only.field() + " is not " + only.condition());
    }

    private void showTableOf(String field) {
        pipeline.fieldGraph().inputsOf(field).forEach(this::showTableOf);
        pipeline.fieldGraph().tableOf(field).ifPresent(this::showTable);
    }

    /** A table's row is shown once, before the first step that uses it. */
    private void showTable(Table table) {
        if (shownTables.add(table)) {
            showTableOf(table.field());
            Stream<String> fields =
                    Table.columnsOf(rules.contentOf(table)).stream().map(table::fieldOf);
            String row = pairs(fields, field -> pipeline.shown(judgement.fields(), field));
            add(
                    "table " + table.name(),
                    row
                            + (table.isDated() ? periodIn(table) : "")
                            + (table.ignoresCase() ? " (its key matches in any case)" : ""));
        }
    }

    private String periodIn(Table table) {
        return judgement
                .fields()
                .find(table.fieldOf(table.validFrom()))
                .map(cell -> " (the row "
                        + Periods.since(Periods.read(cell, pipeline.zone()).get(), pipeline.zone()) + ")")
                .orElse(
                        judgement.fields().get(table.field()).isEmpty()
                                ? " (its " + table.field() + " is empty)"
                                : " (no row of its key is in force at its time)");
    }

    private void showIncrement(Increment increment) {
        Cell cell = increment.cell();
        Count count = pipeline.count(cell.count()).orElseThrow();
        if (count.isWindowed() && isExpired.test(cell)) {
            return;
        }
        count.fields().forEach(this::showTableOf);
        Row row = Row.of(count, Optional.empty(), cell.key(), increment.totals(), false);
        StringBuilder text = new StringBuilder("+" + row.clicks() + " for " + Json.write(row.key()));
        if (count.isWindowed()) {
            text.append(" in the window from ")
                    .append(count.windowing(pipeline.zone()).textOf(cell.window()));
        }
        row.sum().ifPresent(sum -> text.append(", sum +").append(sum.toPlainString()));
        count.aggregated().forEach(measure -> text.append(additionTo(measure, row)));
        add("count " + count.name(), text.toString());
    }

    /** Whether a value is new to a sketch cannot be known, so the value itself is shown. */
    private static String additionTo(Measure.Aggregated measure, Row row) {
        if (measure.name().isEmpty()
                || row.valueOf(measure.name()).orElseThrow().signum() == 0) {
            return "";
        }
        return measure.aggregate() instanceof Aggregate.Distinct distinct
                ? ", " + measure.name() + " includes its " + distinct.field()
                : ", " + measure.name() + " +"
                        + row.valueOf(measure.name()).orElseThrow().toPlainString();
    }

    private Optional<String> observedBy(String rule) {
        return judgement.observed().stream()
                .filter(seen -> seen.rule().equals(rule))
                .findFirst()
                .map(Fate.Observed::entry);
    }

    private Optional<String> blockedBy(String rule) {
        return fate instanceof Fate.Blocked blocked && blocked.rule().equals(rule)
                ? Optional.of(blocked.entry())
                : Optional.empty();
    }

    private static String pairs(Stream<String> fields, UnaryOperator<String> valueOf) {
        return fields.map(field -> field + "=" + Json.write(valueOf.apply(field)))
                .collect(Collectors.joining(" "));
    }

    private void add(String step, String verdict) {
        steps.add(new Explanation.Step(step, verdict));
    }
}
