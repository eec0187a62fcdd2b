package dev.clicksieve.storage.definitions;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes what each count, measure, limit and stored list means. The text is part of the stored format. */
public final class Definitions {
    static final String BAN = "the ban of limit ";
    static final String RATIO = "ratio";
    static final String OWN_ONLY = "its own only";
    static final String WRITTEN_IN = "written-in";
    static final String OWN_ZONE = "its own zone";
    static final String ZONE_FIELD = "its zone field";
    static final String TIME = "time";
    static final String SOURCES = "sources";

    private Definitions() {}

    /** The names under which a limit and its ban are defined. */
    public static List<String> namesOf(Limit limit) {
        return limit.bans() ? List.of(nameOf(limit), BAN + limit.name()) : List.of(nameOf(limit));
    }

    /** The names under which a count, and those of its measures that lines are added to, are defined. */
    public static List<String> namesOf(Count count) {
        return count.aggregated().stream()
                .map(measure -> measure.name().isEmpty() ? nameOf(count) : nameOf(count, measure))
                .distinct()
                .toList();
    }

    /** The names under which a count and all its measures are defined, ratios included. */
    public static List<String> allNamesOf(Count count) {
        Stream<String> measures = count.namedMeasures().stream().map(measure -> nameOf(count, measure));
        return Stream.concat(Stream.of(nameOf(count)), measures).toList();
    }

    public static String nameOfCount(String count) {
        return RuleName.ofCount(count).toString();
    }

    /** What the stored partners of a join mean. Their fields are left out, as each partner names its own. */
    public static String ofPartners(Pipeline pipeline, Join join) {
        return text(Json.object(
                "to",
                conditions(pipeline, join.to()),
                "by",
                fields(pipeline, join.theirs()),
                "pick",
                Case.fold(join.pick().name()),
                "window",
                join.windowSeconds()));
    }

    /** What the keys and the pairings of a waiting line mean. */
    public static String ofJoins(Pipeline pipeline) {
        return Json.write(pipeline.joins().stream()
                .map(join -> List.of(join.name(), fields(pipeline, join.mine()), ofPartners(pipeline, join)))
                .toList());
    }

    /** The text of each definition, by its name. */
    static Map<String, String> of(Pipeline pipeline) {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (Count count : pipeline.counts()) {
            meanings.put(nameOf(count), meaning(pipeline, count));
            for (Measure measure : count.namedMeasures()) {
                meanings.put(nameOf(count, measure), meaning(pipeline, count, measure));
            }
        }
        pipeline.limits().forEach(limit -> meanings.put(nameOf(limit), meaning(pipeline, limit)));
        for (Limit limit : pipeline.limits()) {
            if (limit.bans()) {
                meanings.put(
                        BAN + limit.name(),
                        text(Json.object("field", field(pipeline, limit.ban().field()))));
            }
        }
        pipeline.blacklists().stream()
                .filter(list -> list.origin() instanceof Origin.Stored)
                .forEach(list -> meanings.put(nameOf(list), meaning(pipeline, list, list.ignoresCase())));
        return meanings;
    }

    /** Whether a stored text means what the pipeline says under a name, for the format of any of its sources. */
    static boolean agrees(Pipeline pipeline, String name, String stored) {
        Meaning before = Meaning.of(stored);
        return pipeline.perInput().stream()
                .anyMatch(input ->
                        before.agreesWith(Meaning.of(requireNonNull(of(input).get(name)))));
    }

    /** Some conditions as text that names their fields, whatever those mean. */
    static String conditionsByName(List<Only> conditions) {
        return Json.write(conditions(conditions, Case::fold));
    }

    private static Object conditions(Pipeline pipeline, List<Only> conditions) {
        return conditions(conditions, name -> field(pipeline, name));
    }

    /** No conditions give empty text. The order of the fields and of a list's values does not matter. */
    private static Object conditions(List<Only> conditions, UnaryOperator<String> textOfField) {
        Map<String, Object> byField = new TreeMap<>();
        conditions.forEach(only -> byField.merge(
                textOfField.apply(only.field()),
                condition(only.condition()),
                // Of several lists of values for one field, the stored text has only the last.
                (one, other) ->
                        one instanceof Set && other instanceof Set ? other : Json.object("all", List.of(one, other))));
        return byField.isEmpty() ? "" : byField;
    }

    private static Object condition(Condition condition) {
        if (condition instanceof Condition.Matches matches) {
            return Json.object(Case.fold(matches.match().name()), new TreeSet<>(matches.entries()));
        } else if (condition instanceof Condition.Bound bound) {
            return Json.object(bound.isMinimum() ? "min" : "max", bound.bound().stripTrailingZeros());
        } else if (condition instanceof Condition.Both both) {
            return Json.object("all", List.of(condition(both.first()), condition(both.second())));
        }
        return condition instanceof Condition.Not not
                ? Json.object("not", condition(not.other()))
                : new TreeSet<>(((Condition.OneOf) condition).values());
    }

    private static String meaning(Pipeline pipeline, Count count) {
        Map<String, Object> meaning = meaning(pipeline, count.by(), count.windowing(pipeline.zone()));
        meaning.put("sum", field(pipeline, count.sum()));
        meaning.put("distinct", field(pipeline, count.distinct()));
        List<String> missing = count.by().stream()
                .flatMap(field -> pipeline.fieldGraph().tableOf(field).stream())
                .map(Table::missing)
                .toList();
        meaning.put("missing", missing.stream().allMatch(Table.UNKNOWN::equals) ? "" : missing);
        meaning.put("only", conditions(pipeline, pipeline.only()));
        meaning.put(OWN_ONLY, conditions(pipeline, count.only()));
        meaning.put("of", count.outcomes().equals(List.of(Outcome.COUNTED)) ? "" : labelsOf(count.outcomes()));
        return text(meaning);
    }

    static String meaning(Pipeline pipeline, Count count, Measure measure) {
        if (measure instanceof Measure.Ratio ratio) {
            return text(Json.object(RATIO, List.of(ratio.numerator(), ratio.denominator())));
        }
        Measure.Aggregated aggregated = (Measure.Aggregated) measure;
        String kind = aggregated.aggregate() instanceof Aggregate.Sum ? "sum" : "distinct";
        String field = field(pipeline, aggregated.aggregate().field());
        Object only = conditions(pipeline, aggregated.only());
        return text(Json.object(kind, field, "only", only, "of", labelsOf(count.outcomesOf(aggregated))));
    }

    static String meaning(Pipeline pipeline, Limit limit) {
        // A limit that is for ever has the zone of the days by which it notes what was used.
        Map<String, Object> meaning =
                meaning(pipeline, limit.by(), new Windowing(limit.per(), limit.zone(), pipeline.zone()));
        if (limit.slides()) {
            meaning.put("within", requireNonNull(meaning.remove("window")));
        }
        meaning.put("sum", field(pipeline, limit.sum()));
        limit.distinctField().ifPresent(distinct -> meaning.put("distinct", field(pipeline, distinct)));
        return text(meaning);
    }

    private static List<String> labelsOf(List<Outcome> outcomes) {
        return outcomes.stream().map(outcome -> Case.fold(outcome.name())).toList();
    }

    public static String nameOf(Count count) {
        return nameOfCount(count.name());
    }

    static String nameOf(Count count, Measure measure) {
        return RuleName.ofMeasure(measure.name(), count.name()).toString();
    }

    private static String nameOf(Limit limit) {
        return RuleName.ofLimit(limit.name()).toString();
    }

    public static String nameOf(Blacklist list) {
        return "list " + list.name();
    }

    static String meaning(Pipeline pipeline, Blacklist list, boolean ignoresCase) {
        return text(Json.object(
                "field", field(pipeline, list.field()),
                "match", Case.fold(list.match().name()),
                "ignore-case", ignoresCase && list.match() == Match.EXACT ? "true" : ""));
    }

    static Map<String, Object> meaning(Pipeline pipeline, List<String> by, Windowing windowing) {
        Map<String, Object> meaning = Json.object("by", fields(pipeline, by));
        if (!windowing.length().isZero()) {
            meaning.put("window", Durations.format(windowing.length()));
            meaning.put("zone", pipeline.zone().normalized());
            if (windowing.zone() instanceof WindowZone.Fixed fixed) {
                meaning.put(OWN_ZONE, fixed.id().normalized());
            }
            windowing.zone().field().ifPresent(field -> meaning.put(ZONE_FIELD, field(pipeline, field)));
            Map<String, Object> bySource = new TreeMap<>();
            pipeline.perInput().forEach(source -> bySource.put(source.input().name(), timeOf(source)));
            meaning.putAll(bySource.containsKey("") ? timeOf(pipeline) : Map.of(SOURCES, bySource));
        }
        return meaning;
    }

    private static Map<String, Object> timeOf(Pipeline pipeline) {
        Timing timing = pipeline.timing();
        return Json.object(
                WRITTEN_IN, timing.writtenIn().normalized(),
                TIME, Optional.of(timing).filter(Timing::isInLine).map(inLine -> field(pipeline, inLine.field())));
    }

    private static String field(Pipeline pipeline, String name) {
        return pipeline.fieldGraph()
                .tableOf(name)
                .map(table -> lookedUp(pipeline, table, name))
                .or(() -> pipeline.fieldGraph().joinOf(name).map(join -> joined(pipeline, join, name)))
                .or(() -> pipeline.fieldGraph().derivedField(name).map(derived -> derived(pipeline, derived)))
                .orElseGet(() -> pipeline.tellsNamesByCase() ? name : Case.fold(name));
    }

    private static List<String> fields(Pipeline pipeline, List<String> names) {
        return names.stream().map(name -> field(pipeline, name)).toList();
    }

    /** It is written as a derived field is. Like a limit's maximum, the join's span and conditions may be edited. */
    private static String joined(Pipeline pipeline, Join join, String name) {
        return text(Json.object(
                "name",
                name,
                "from",
                fields(pipeline, pipeline.fieldGraph().inputsOf(name)),
                "by",
                "a join that picks the " + Case.fold(join.pick().name()).replace('_', ' ')));
    }

    private static String lookedUp(Pipeline pipeline, Table table, String name) {
        String key = table.lastKey().isEmpty() ? table.key() : table.key() + " to " + table.lastKey();
        return Case.fold(name + " where " + key + (table.matchesAddresses() ? " holds " : " = "))
                + field(pipeline, table.field());
    }

    private static String derived(Pipeline pipeline, DerivedField field) {
        List<String> from = fields(pipeline, field.from());
        Object by = field.derivation().definition();
        Map<String, Object> meaning =
                Json.object("name", field.name(), "from", from, "by", by, "default", field.fallback());
        meaning.put("only", conditions(pipeline, field.only()));
        return text(meaning);
    }

    private static String text(Map<String, Object> meaning) {
        meaning.values().removeIf(""::equals);
        return Json.write(meaning);
    }
}
