package dev.clicksieve.engine.plan;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.text.Case;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints a plan. Each expression is numbered, and stands before the first stage that reads it. */
public final class PlanText {
    private final List<String> lines = new ArrayList<>();
    private final Map<Expression, String> names = new HashMap<>();

    /** The name of each derived field, as it follows its expression. */
    private final Map<Expression, String> fields = new HashMap<>();

    private PlanText(Plan plan) {
        plan.pipeline()
                .derived()
                .forEach(field -> fields.putIfAbsent(plan.fields().forRule(field.name()), " (" + field.name() + ")"));
    }

    public static List<String> of(Plan plan) {
        PlanText text = new PlanText(plan);
        plan.only().forEach(flag -> text.stage("skip unless " + text.nameOf(flag)));
        text.stage("time " + text.nameOf(plan.time()));
        for (int joins = 0; joins <= plan.joins().size(); joins++) {
            int before = joins;
            plan.lists().stream().filter(list -> list.afterJoins() == before).forEach(text::add);
            plan.joins().stream().skip(before).limit(1).forEach(text::add);
        }
        LimitGroup.of(plan.pipeline().limits()).forEach(group -> text.add(group, plan));
        plan.counts().forEach(text::add);
        if (!plan.limits().isEmpty() && !plan.counts().isEmpty()) {
            text.stage("while the limits decide, a line is kept as " + text.namesOf(plan.kept()));
        }
        return text.lines;
    }

    private void add(Plan.ListStage list) {
        stage("blacklist " + list.list().name() + where(list.only()) + ": "
                + (list.list().observes() ? "observe" : "block") + " if " + nameOf(list.isListed()));
    }

    private void add(Plan.JoinStage join) {
        stage("by key, in the merged order: " + join.join().title() + where(join.only()) + ": by "
                + namesOf(join.mine().values())
                + ", to lines" + where(join.to()) + " by "
                + namesOf(join.theirs().values())
                + (join.kept().isEmpty()
                        ? ""
                        : ", which keep " + namesOf(List.copyOf(join.kept().values()))));
    }

    private void add(LimitGroup group, Plan plan) {
        List<String> limits = group.indexes().stream()
                .map(plan.limits()::get)
                .map(limit -> "limit " + limit.limit().name() + where(limit.only()) + ": by "
                        + namesOf(limit.key().values()) + dateOf(limit.windowTime()) + numbersOf(limit))
                .toList();
        stage("by key, in the merged order: " + String.join("; ", limits));
    }

    private String numbersOf(Plan.LimitStage stage) {
        List<Expression> numbers = stage.numbers();
        return (stage.limit().isBudget() ? ", sum of " + nameOf(numbers.get(0)) : "")
                + (stage.distinct().values().isEmpty()
                        ? ""
                        : ", distinct " + namesOf(stage.distinct().values()))
                + (stage.limit().maxField().isPresent() ? ", at most " + nameOf(numbers.get(numbers.size() - 1)) : "");
    }

    private void add(Plan.CountStage count) {
        stage("count " + count.count().name() + where(count.only())
                + (count.key().isEmpty() ? "" : ": by " + namesOf(count.key())) + dateOf(count.windowTime()));
        for (Plan.MeasureStage measure : count.measures()) {
            Aggregate aggregate = measure.measure().aggregate();
            String outcomes = measure.outcomes().stream()
                    .map(outcome -> Case.fold(outcome.name()))
                    .collect(Collectors.joining(" and "));
            stage("- "
                    + (measure.measure().name().isEmpty()
                            ? ""
                            : measure.measure().name() + ": ") + outcomes + " lines" + where(measure.only())
                    + measure.value()
                            .map(value ->
                                    (aggregate instanceof Aggregate.Sum ? ", sum of " : ", distinct ") + nameOf(value))
                            .orElse(""));
        }
    }

    private String dateOf(Expression windowTime) {
        return windowTime.operation() instanceof Operation.LocalDate ? ", in windows by " + nameOf(windowTime) : "";
    }

    private void stage(String words) {
        lines.add(words);
    }

    private String where(List<Expression> conditions) {
        return conditions.isEmpty() ? "" : " where " + namesOf(conditions);
    }

    private String namesOf(List<Expression> expressions) {
        return expressions.stream().map(this::nameOf).collect(Collectors.joining(", "));
    }

    private String nameOf(Expression expression) {
        String name = names.get(expression);
        if (name == null) {
            String words = expression
                    .operation()
                    .appliedTo(expression.inputs().stream().map(this::nameOf).toList());
            name = "#" + (names.size() + 1);
            names.put(expression, name);
            lines.add(String.format(
                    Locale.ROOT,
                    "    %-4s %-8s %s",
                    name,
                    Case.fold(expression.type().name()),
                    words + fields.getOrDefault(expression, "")));
        }
        return name;
    }
}
