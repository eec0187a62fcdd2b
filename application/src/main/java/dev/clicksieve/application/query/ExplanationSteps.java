package dev.clicksieve.application.query;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Only;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for what each stage did with a line that could be read. */
final class ExplanationSteps {
    private final Pipeline pipeline;
    private final Explanation explanation;
    private final Fate.OfClick last;
    private final List<Explanation.Step> steps = new ArrayList<>();

    ExplanationSteps(Pipeline pipeline, Explanation explanation) {
        this.pipeline = pipeline;
        this.explanation = explanation;
        this.last = (Fate.OfClick) explanation.fates().get(explanation.fates().size() - 1);
    }

    List<Explanation.Step> all() {
        add("fields", pairs(field -> pipeline.tableOf(field).isEmpty()));
        if (passesOnly() && passesLists() && passesLimits()) {
            pipeline.tables()
                    .forEach(table -> add(
                            "table " + table.name(),
                            pairs(field -> table.columnOf(field).isPresent())));
            explanation
                    .raises()
                    .forEach((count, row) -> add(
                            "count " + count,
                            "+1 for " + Json.write(row.key())
                                    + row.window()
                                            .map(start -> " in the window from "
                                                    + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(start))
                                            .orElse("")
                                    + row.sum()
                                            .map(sum -> ", sum +" + sum.toPlainString())
                                            .orElse("")));
        }
        add(
                "result",
                last instanceof Fate.Blocked blocked
                        ? "blocked by " + blocked.rule()
                        : last instanceof Fate.Skipped ? "skipped" : "counted");
        return steps;
    }

    private boolean passesOnly() {
        for (Only only : pipeline.only()) {
            boolean skips =
                    last instanceof Fate.Skipped skipped && skipped.field().equals(only.field());
            add("only " + only.field(), skips ? "not one of " + String.join(", ", only.values()) : "passes");
            if (skips) {
                return false;
            }
        }
        add(
                "time",
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        last.click().time().atZone(pipeline.zone())));
        return true;
    }

    private boolean passesLists() {
        for (Blacklist list : pipeline.blacklists()) {
            Optional<String> blocking = blockedBy(list.name());
            String observed = explanation.fates().stream()
                    .flatMap(fate ->
                            fate instanceof Fate.Observed seen && seen.rule().equals(list.name())
                                    ? Stream.of(seen.entry())
                                    : Stream.empty())
                    .findFirst()
                    .map(entry -> "matches entry " + SafeText.quoted(entry) + ", but only observes")
                    .orElse("passes");
            add(
                    "blacklist " + list.name(),
                    blocking.map(entry -> "matches entry " + SafeText.quoted(entry))
                            .orElse(observed));
            if (blocking.isPresent()) {
                return false;
            }
        }
        return true;
    }

    private boolean passesLimits() {
        for (Limit limit : pipeline.limits()) {
            blockedBy(limit.name())
                    .or(() -> Optional.of("passes").filter(unused -> last instanceof Fate.Counted))
                    .ifPresent(verdict -> add("limit " + limit.name(), verdict));
        }
        return last instanceof Fate.Counted;
    }

    private Optional<String> blockedBy(String rule) {
        return last instanceof Fate.Blocked blocked && blocked.rule().equals(rule)
                ? Optional.of(blocked.entry())
                : Optional.empty();
    }

    private String pairs(Predicate<String> shown) {
        return last.click().fields().entrySet().stream()
                .filter(field -> shown.test(field.getKey()))
                .map(field -> field.getKey() + "=" + Json.write(field.getValue()))
                .collect(Collectors.joining(" "));
    }

    private void add(String stage, String verdict) {
        steps.add(new Explanation.Step(stage, verdict));
    }
}
