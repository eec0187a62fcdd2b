package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Spans;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps a count or limit from being continued under another meaning, which would mix two things in one number. */
public final class Meanings {
    private Meanings() {}

    /** Refuses a pipeline that has changed what the store's counts and limits mean. */
    public static void check(Pipeline pipeline, Store store) {
        Map<String, String> stored = store.entries(Hashes.MEANINGS);
        of(pipeline).forEach((name, meaning) -> {
            if (!stored.getOrDefault(name, meaning).equals(meaning)) {
                throw new Refusal(name + " is stored as " + stored.get(name) + " but is now " + meaning
                        + "; give it a new name, or start over with reset");
            }
        });
    }

    static void writeTo(Changes changes, Pipeline pipeline) {
        of(pipeline).forEach((name, meaning) -> changes.put(Hashes.MEANINGS, name, meaning));
    }

    private static Map<String, String> of(Pipeline pipeline) {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (Count count : pipeline.counts()) {
            Map<String, Object> meaning = meaning(pipeline, count.by(), count.window());
            meaning.put("sum", field(pipeline, count.sum()));
            meaning.put("distinct", field(pipeline, count.distinct()));
            Map<String, Set<String>> only = new TreeMap<>();
            pipeline.only()
                    .forEach(filter -> only.put(field(pipeline, filter.field()), new TreeSet<>(filter.values())));
            meaning.put("only", only.isEmpty() ? "" : only);
            meanings.put("count " + count.name(), text(meaning));
        }
        pipeline.limits()
                .forEach(limit ->
                        meanings.put("limit " + limit.name(), text(meaning(pipeline, limit.by(), limit.per()))));
        return meanings;
    }

    private static Map<String, Object> meaning(Pipeline pipeline, List<String> by, Duration window) {
        Map<String, Object> meaning = Json.object(
                "by", by.stream().map(field -> field(pipeline, field)).toList());
        if (!window.isZero()) {
            meaning.put("window", Spans.format(window));
            meaning.put("zone", pipeline.zone().normalized());
            meaning.put("written-in", pipeline.timing().writtenIn().normalized());
            meaning.put(
                    "time",
                    pipeline.timing().isInLine()
                            ? field(pipeline, pipeline.timing().field())
                            : "");
        }
        return meaning;
    }

    private static String field(Pipeline pipeline, String name) {
        boolean caseMatters = pipeline.format()
                .layout()
                .map(layout -> layout.fields().isEmpty())
                .orElse(false);
        return pipeline.tableOf(name)
                .map(table -> Case.fold(name + " where " + table.key() + " = ") + field(pipeline, table.field()))
                .orElseGet(() -> caseMatters ? name : Case.fold(name));
    }

    private static String text(Map<String, Object> meaning) {
        meaning.values().removeIf(""::equals);
        return Json.write(meaning);
    }
}
