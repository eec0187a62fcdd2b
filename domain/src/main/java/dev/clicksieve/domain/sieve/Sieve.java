package dev.clicksieve.domain.sieve;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Increment;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.JoinedLine;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.PartnerFields;
import dev.clicksieve.domain.join.Partners;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Demand;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.Limits;
import dev.clicksieve.domain.reading.RecordParser;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Ids;
import dev.clicksieve.domain.time.TimeRule;
import io.vavr.control.Either;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The way of one line through a pipeline: parse, {@code only}, time, blacklists, joins, limits, counts. This class defines
 * what a pipeline means. Each step either hands a {@link Candidate} on, or ends with a {@link Judgement}.
 */
public final class Sieve {
    private final Rules rules;
    private final Pipeline pipeline;
    private final RecordParser parser;
    private final FieldResolver resolver;
    private final TimeRule times;
    private final Map<String, Matcher> matchers;

    /** The blacklists that run before the first join, and after each. */
    private final List<List<Blacklist>> lists;

    /** The prepared test of each {@code only} of the pipeline and its rules. */
    private final Map<List<Only>, Predicate<Fields>> conditions = new HashMap<>();

    /** Prepares to judge lines of one layout, in one thread. */
    public Sieve(Rules rules, Layout layout) {
        this.rules = rules;
        this.pipeline = rules.pipeline();
        this.parser = new RecordParser(layout, pipeline.needs().ownFields());
        this.times = new TimeRule(pipeline.timing(), rules.now());
        this.resolver = new FieldResolver(rules, times);
        this.matchers = pipeline.blacklists().stream().collect(Collectors.toMap(Blacklist::name, rules::matcherOf));
        this.lists = IntStream.rangeClosed(0, pipeline.joins().size())
                .mapToObj(pipeline.needs()::listsAfter)
                .toList();
    }

    /**
     * The whole chain. It returns nothing for a line that is not a record, such as a header.
     *
     * @param pairings what {@link Partners#pair} has found for the line, for each join that it reaches
     * @param limits applies {@link Limits#decide} to the state that earlier clicks have left
     */
    public Optional<Judgement> judge(LogLine line, List<Pairing> pairings, Function<LimitedClick, Decision> limits) {
        return screen(line, pairings)
                .map(screened ->
                        screened.fold(Function.identity(), click -> conclude(click, limits.apply(limitKeysOf(click)))));
    }

    /** The whole chain of a pipeline without joins. */
    public Optional<Judgement> judge(LogLine line, Function<LimitedClick, Decision> limits) {
        return judge(line, List.of(), limits);
    }

    /** The steps before the joins and limits. They need no state, so lines can be screened anywhere and in any order. */
    public Optional<Either<Judgement, Candidate>> screen(LogLine line) {
        return parse(line)
                .map(parsed -> parsed.flatMap(this::only).flatMap(this::time).flatMap(click -> blacklists(click, 0)));
    }

    /** The same, and then as many joins as there are pairings, each with the blacklists that use it. */
    public Optional<Either<Judgement, Candidate>> screen(LogLine line, List<Pairing> pairings) {
        return screen(line)
                .map(screened -> io.vavr.collection.List.range(0, pairings.size())
                        .foldLeft(
                                screened,
                                (soFar, index) -> soFar.flatMap(click ->
                                                join(click, pipeline.joins().get(index), pairings.get(index)))
                                        .flatMap(click -> blacklists(click, index + 1))));
    }

    /** What a join needs to know of a line that has reached it. */
    public JoinedLine joinKeysOf(Candidate click, Join join) {
        boolean seeks = holds(join.only(), click.fields());
        return new JoinedLine(
                click.time().toEpochMilli(),
                seeks,
                seeks ? idsIn(join.mine(), click) : List.of(),
                holds(join.to(), click.fields()) ? idsIn(join.theirs(), click) : List.of(),
                PartnerFields.pack(pipeline.needs().partnerFields(join), click.fields()));
    }

    /** The steps from the limits' decision on. */
    public Judgement conclude(Candidate click, Decision decision) {
        return limits(click, decision).fold(Function.identity(), this::count);
    }

    /** Takes in a click that was screened and enriched earlier, so that only the limits and counts apply to it. */
    public Either<Judgement, Candidate> resume(Click click, Place place) {
        Fields fields = fieldsOfEnriched(click::get, pipeline);
        LogLine line = new LogLine(place, 0, click.time(), click.line(), Optional.empty());
        Candidate candidate = new Candidate(line, click.fields(), fields, click.time(), List.of());
        return times.check(click.time()).bimap(candidate::rejected, candidate::at);
    }

    /** The fields of a click that was enriched earlier, as rules see them. A table's {@code missing} is a missed look-up. */
    public static Fields fieldsOfEnriched(UnaryOperator<String> shown, Pipeline pipeline) {
        return field -> Optional.of(FieldValues.normalize(shown.apply(field)))
                .filter(value -> !pipeline.fieldGraph().shownIfMissed(field).equals(Optional.of(value)));
    }

    /** What the limits need to know of a click. To a limit whose {@code only} it fails, it shows no values. */
    public LimitedClick limitKeysOf(Candidate click) {
        List<LimitKey> keys = new ArrayList<>();
        List<Demand> demands = new ArrayList<>();
        for (Limit limit : pipeline.limits()) {
            Fields shown = holds(limit.only(), click.fields()) ? click.fields() : Fields.NONE;
            keys.add(limit.keyOf(shown, click.time(), pipeline.zone()));
            demands.add(limit.demandOf(shown, pipeline));
        }
        return new LimitedClick(click.line().place().offset(), click.time(), keys, demands);
    }

    /** The first step alone. */
    public Optional<Either<Judgement, Candidate>> parse(LogLine line) {
        return line.rejection()
                .map(Either::<Rejection, RecordParser.Parsed>left)
                .or(() -> parser.parse(line.text()))
                .map(parsed -> parsed.bimap(
                        rejection -> Judgement.rejected(line, rejection),
                        values -> new Candidate(
                                line,
                                values.shown(),
                                resolver.fieldsOf(values.needed(), line.arrival()),
                                line.arrival(),
                                List.of())));
    }

    private Either<Judgement, Candidate> only(Candidate click) {
        for (Only only : pipeline.only()) {
            if (!holds(List.of(only), click.fields())) {
                return Either.left(click.skippedBy(only.field()));
            }
        }
        return Either.right(click);
    }

    private Either<Judgement, Candidate> time(Candidate click) {
        return resolver.timeOf(click.fields(), click.time()).bimap(click::rejected, click::at);
    }

    private Either<Judgement, Candidate> join(Candidate unpaired, Join join, Pairing pairing) {
        Candidate click = unpaired.with(resolver.paired(join, pairing, unpaired));
        if (pairing.kind() == Pairing.Kind.TOO_LATE) {
            return Either.left(click.rejected(join.tooLate()));
        }
        return switch (pairing.kind() == Pairing.Kind.UNMATCHED ? join.unmatched() : Join.Unmatched.PASSES) {
            case PASSES -> Either.right(click);
            case OBSERVED -> Either.right(click.observedBy(join.name(), join.reasonFor(click.fields()::get)));
            case BLOCKED -> Either.left(block(click, join.name(), join.reasonFor(click.fields()::get)));
        };
    }

    private static List<String> idsIn(List<String> fields, Candidate click) {
        List<String> values = fields.stream().map(click.fields()::get).toList();
        return values.stream().anyMatch(Ids::isNone) ? List.of() : values;
    }

    private Either<Judgement, Candidate> blacklists(Candidate click, int afterJoins) {
        Candidate passed = click;
        for (Blacklist list : lists.get(afterJoins)) {
            Optional<String> entry = holds(list.only(), click.fields())
                    ? requireNonNull(matchers.get(list.name()))
                            .entryFor(click.fields().get(list.field()), click.time())
                    : Optional.empty();
            if (entry.isPresent() && !list.observes()) {
                return Either.left(block(passed, list.name(), entry.get()));
            }
            passed = entry.isPresent() ? passed.observedBy(list.name(), entry.get()) : passed;
        }
        return Either.right(passed);
    }

    private Either<Judgement, Candidate> limits(Candidate click, Decision decision) {
        Candidate seen = click;
        for (int i = 0; i < pipeline.limits().size(); i++) {
            Limit observer = pipeline.limits().get(i);
            seen = decision.isObservedBy(i)
                    ? seen.observedBy(
                            observer.name(), observer.reasonFor(Decision.Kind.OVER_LIMIT, click.fields()::get))
                    : seen;
        }
        if (decision.kind() == Decision.Kind.PASSED) {
            return Either.right(seen);
        }
        Limit limit = pipeline.limits().get(decision.limit());
        return Either.left(
                decision.kind() == Decision.Kind.TOO_LATE
                        ? seen.rejected(limit.tooLate())
                        : block(seen, limit.name(), limit.reasonFor(decision.kind(), click.fields()::get)));
    }

    /** The click with the added fields, every column of every table and its partners' fields added to its own fields. */
    private Click enrich(Candidate click, Fields fields) {
        Map<String, String> enriched = new LinkedHashMap<>(click.parsed());
        pipeline.addedFields().forEach(field -> enriched.put(field, fields.get(field)));
        for (Table table : pipeline.tables()) {
            Table.columnsOf(rules.contentOf(table)).stream()
                    .map(table::fieldOf)
                    .forEach(field -> enriched.put(field, pipeline.shown(fields, field)));
        }
        pipeline.needs().joinedFields().forEach(field -> enriched.put(field, pipeline.shown(fields, field)));
        return new Click(enriched, click.time(), click.line().text());
    }

    private Judgement count(Candidate click) {
        return new Judgement(
                click.line(),
                click.fields(),
                new Fate.Counted(click.line().place(), enrich(click, click.fields())),
                click.observed(),
                increments(click, click.fields(), Outcome.COUNTED));
    }

    private Judgement block(Candidate click, String rule, String entry) {
        Fields withTheRule = resolver.blockedBy(rule, click.fields());
        return new Judgement(
                click.line(),
                click.fields(),
                new Fate.Blocked(click.line().place(), enrich(click, withTheRule), rule, entry),
                click.observed(),
                increments(click, withTheRule, Outcome.BLOCKED));
    }

    private List<Increment> increments(Candidate click, Fields line, Outcome outcome) {
        Stream<Increment> observed = click.observed().stream()
                .flatMap(by ->
                        increments(resolver.blockedBy(by.rule(), click.fields()), click.time(), Outcome.OBSERVED));
        return Stream.concat(increments(line, click.time(), outcome), observed).toList();
    }

    private Stream<Increment> increments(Fields line, Instant time, Outcome outcome) {
        return pipeline.counts().stream()
                .flatMap(count -> count.incrementOf(line, time, outcome, only -> holds(only, line), pipeline).stream());
    }

    private boolean holds(List<Only> only, Fields line) {
        return conditions
                .computeIfAbsent(only, all -> Only.allOf(all, pipeline::decimalMarkOf))
                .test(line);
    }
}
