package dev.clicksieve.application.lines;

import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.TimeSpan;
import io.vavr.control.Either;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which lines of the output are wanted.
 *
 * @param count has only the measures whose lines are wanted
 * @param range on the clocks of the count's windows
 * @param where a line must have, in each field that is named here, one of the values that are named for it
 */
public record LineSearch(
        Pipeline pipeline, Count count, Set<Outcome> outcomes, TimeSpan range, Map<String, Set<String>> where) {

    /** A search as a user types it. Each part is empty if it was not given. */
    public record Text(String count, String measure, List<Outcome> of, String from, String to, List<String> where) {
        /** Returns the search, or says what is wrong with the text. The count must exist. */
        public Either<String, LineSearch> toSearch(Pipeline pipeline) {
            Count whole = count.isEmpty()
                    ? Count.of("").taking(Outcome.COUNTED, Outcome.BLOCKED)
                    : pipeline.count(count).orElseThrow();
            TimeReader times = TimeReader.ofAnySpelling(
                    whole.windowing(pipeline.zone()).windows().zone());
            if (Stream.of(from, to)
                    .anyMatch(time -> !time.isEmpty() && secondOf(time, times).isEmpty())) {
                return Either.left(
                        "--from and --to are times in whole seconds, such as 2024-01-31 or 2024-01-31T15:00");
            } else if (!measure.isEmpty() && count.isEmpty()) {
                return Either.left("--measure goes with --count");
            } else if (!measure.isEmpty() && !Row.columnsOf(whole).contains(measure)) {
                return Either.left("--measure is one of the count's: " + String.join(", ", Row.columnsOf(whole)));
            }
            TimeSpan range = new TimeSpan(
                    secondOf(from, times).orElse(Long.MIN_VALUE),
                    secondOf(to, times).orElse(Long.MAX_VALUE));
            if (range.isEmpty()) {
                return Either.left("--from must be before --to");
            }
            Set<Outcome> outcomes = Set.copyOf(of.isEmpty() ? List.of(Outcome.values()) : of);
            Count wanted = narrowed(whole);
            if (outcomes.contains(Outcome.OBSERVED) && wanted.takes(Outcome.OBSERVED)) {
                return Either.left(
                        "the output does not say which lines a rule has observed; find their keys with show, and give those to --where");
            } else if (outcomes.stream().noneMatch(wanted::takes)) {
                return Either.left("measure " + measure + " takes no lines of that --of; leave out one of the two");
            }
            Set<Outcome> taken = outcomes.stream().filter(wanted::takes).collect(Collectors.toSet());
            return filters(pipeline).map(values -> new LineSearch(pipeline, wanted, taken, range, values));
        }

        /** A ratio is made of the lines of both its measures, and a name that no measure has means the count's own lines. */
        private Count narrowed(Count whole) {
            if (measure.isEmpty() && !of.isEmpty()) {
                return whole.withOnly(other -> other.name().isEmpty()).taking(of.toArray(Outcome[]::new));
            }
            List<String> names =
                    whole.namedMeasures().stream().map(Measure::name).toList();
            List<String> operands = whole.namedMeasures().stream()
                    .filter(named -> named.name().equals(measure))
                    .flatMap(named -> named instanceof Measure.Ratio ratio
                            ? Stream.of(ratio.numerator(), ratio.denominator())
                            : Stream.of(measure))
                    .map(name -> names.contains(name) ? name : "")
                    .toList();
            return whole.withOnly(
                    other -> operands.isEmpty() ? other.name().isEmpty() : operands.contains(other.name()));
        }

        private Either<String, Map<String, Set<String>>> filters(Pipeline pipeline) {
            Map<String, Set<String>> values = new LinkedHashMap<>();
            for (String filter : where) {
                String[] pair = filter.split("=", 2);
                String field = pair[0].strip();
                if (pair.length < 2) {
                    return Either.left("--where is FIELD=VALUE");
                } else if (!field.equals(Fields.RULE)
                        && pipeline.perInput().stream().noneMatch(input -> input.canSupply(field))) {
                    return Either.left("the pipeline has no field " + SafeText.quoted(field));
                }
                values.computeIfAbsent(field, unused -> new HashSet<>()).add(FieldValues.normalize(pair[1]));
            }
            return Either.right(values);
        }

        private static Optional<Long> secondOf(String text, TimeReader times) {
            return times.read(text)
                    .filter(time -> time.equals(time.truncatedTo(ChronoUnit.SECONDS)))
                    .map(Instant::getEpochSecond);
        }
    }

    /** The times of all lines that can lie in the range. */
    public TimeSpan clickTimes() {
        return count.windowing(pipeline.zone()).clickTimesOf(range);
    }

    /** The fields that the search, the count and the rules read. */
    public List<String> fields() {
        return Stream.of(
                        where.keySet().stream(),
                        count.fields().stream(),
                        pipeline.needs().fieldsOfRules())
                .flatMap(fields -> fields)
                .filter(field -> !field.equals(Fields.RULE))
                .distinct()
                .toList();
    }

    /** Says why the lines of the runs may not add up to the count as it is now. */
    public List<String> cautions(Results results) {
        Optional<String> ofRecount = results.status().recounts().stream()
                .filter(recount -> count.name().isEmpty() || recount.counts().contains(count.name()))
                .filter(recount -> recount.range()
                        .overlaps(count.windowing(pipeline.zone()).rangeOf(range)))
                .reduce((earlier, later) -> later)
                .map(
                        recount -> "This range was recounted at " + recount.at().truncatedTo(ChronoUnit.SECONDS)
                                + ", and these lines are as the runs judged them. For the restated ones, name the folder of recount --output with --in.");
        Stream<String> ofMeanings = results.storedRules().count(count.name()).stream()
                .flatMap(stored -> stored.changes().stream())
                .map(change -> change + "; these lines are those of the new meaning");
        return Stream.concat(ofRecount.stream(), ofMeanings).toList();
    }

    /** Does what {@link WrittenLines#visit} does, for just the lines that are wanted. */
    public long visit(WrittenLines output, Consumer<WrittenLine> visitor) {
        Map<String, Predicate<String>> hints = new HashMap<>();
        where.forEach((field, values) -> hints.put(field, value -> values.contains(FieldValues.normalize(value))));
        ThreadLocal<Map<String, Judge>> judges = ThreadLocal.withInitial(HashMap::new);
        return outcomes.stream()
                .filter(count::takes)
                .mapToLong(outcome -> output.visit(outcome, clickTimes(), hints, line -> {
                    if (judges.get()
                            .computeIfAbsent(line.input(), this::judgeOf)
                            .takes(line)) {
                        visitor.accept(line);
                    }
                }))
                .sum();
    }

    /** A source that the pipeline no longer has is taken to write its numbers as the first one does. */
    private Judge judgeOf(String input) {
        return new Judge(
                this,
                pipeline.perInput().stream()
                        .filter(one -> one.input().name().equals(input))
                        .findFirst()
                        .orElse(pipeline),
                new HashMap<>());
    }

    /** Says in one thread whether a line of one source is wanted. */
    private record Judge(LineSearch search, Pipeline pipeline, Map<List<Only>, Predicate<Fields>> conditions) {
        boolean takes(WrittenLine line) {
            if (!search.where.entrySet().stream()
                    .allMatch(filter ->
                            filter.getValue().contains(FieldValues.normalize(line.get(filter.getKey(), pipeline))))) {
                return false;
            }
            Fields fields = Sieve.fieldsOfEnriched(field -> line.get(field, pipeline), pipeline);
            Instant time = Instant.ofEpochMilli(line.millis());
            Predicate<List<Only>> holds = only -> conditions
                    .computeIfAbsent(only, all -> Only.allOf(all, pipeline::decimalMarkOf))
                    .test(fields);
            long second = search.count.windowing(pipeline.zone()).clockTimeOf(time.getEpochSecond(), fields::get);
            return search.range.contains(second)
                    && search.count
                            .incrementOf(fields, time, line.outcome(), holds, pipeline)
                            .isPresent();
        }
    }
}
