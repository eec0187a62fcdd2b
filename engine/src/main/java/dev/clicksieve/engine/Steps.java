package dev.clicksieve.engine;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.ExactMatcher;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.expectation.Verifier;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.time.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;

/** The steps of {@link Sieve} for a whole block, in the same order. They are set up once, and run for each block. */
final class Steps implements AutoCloseable {
    private final Rules rules;
    private final Pipeline pipeline;
    private final Block block;
    private final List<Runnable> steps = new ArrayList<>();
    private final LookupSessions sessions = new LookupSessions();
    private final FieldColumns columns;

    Steps(Rules rules, Block block) {
        this.rules = rules;
        this.pipeline = rules.pipeline();
        this.block = block;
        this.columns = new FieldColumns(rules, block, steps::add, sessions, row -> "");
    }

    void run() {
        steps.forEach(Runnable::run);
    }

    /** Adds {@code only}, time and the blacklists. */
    void addScreening(List<Verifier> verifiers) {
        addVerifiers(verifiers, Verifier.Scope.PARSED);
        pipeline.only().forEach(this::addOnly);
        addVerifiers(verifiers, Verifier.Scope.SELECTED);
        Timing timing = pipeline.timing();
        steps.add(new TimeStep(block, timing, rules.now(), timing.isInLine() ? columns.forRule(timing.field()) : null));
        pipeline.blacklists().forEach(this::addBlacklist);
    }

    void addVerifiers(List<Verifier> verifiers, Verifier.Scope scope) {
        verifiers.stream().filter(verifier -> verifier.scope() == scope).forEach(verifier -> {
            IntFunction<Fields> fields = columns.asFields(verifier.expectation().fields());
            steps.add(() -> {
                for (int nth = 0; nth < block.size && verifier.wantsMore(); nth++) {
                    int row = block.rows[nth];
                    verifier.add(fields.apply(row), () -> block.lines.string(row));
                }
            });
        });
    }

    /** Ends the first reading of a pipeline that has limits. */
    void addLimitKeys(PackedLimitKeys keys) {
        List<PackedLimitKeys.Columns> ofLimits =
                pipeline.limits().stream().map(this::columnsOf).toList();
        steps.add(() -> keys.add(block, ofLimits));
    }

    /** Carries out the decisions that the driver has made. */
    void addLimits(LongFunction<Decision> decisions) {
        if (pipeline.limits().isEmpty()) {
            return;
        }
        Decision[] decisionOfRow = new Decision[Lines.CAPACITY];

        steps.add(() -> {
            for (int nth = 0; nth < block.size; nth++) {
                decisionOfRow[block.rows[nth]] = decisions.apply(block.lines.offset(block.rows[nth]));
            }
            block.reject(row -> decisionOfRow[row].kind() == Decision.Kind.TOO_LATE
                    ? pipeline.limits().get(decisionOfRow[row].limit()).tooLate()
                    : null);
        });
        for (Limit limit : pipeline.limits().stream().filter(Limit::observes).toList()) {
            int index = pipeline.limits().indexOf(limit);
            IntFunction<String> reason = reasonOf(limit, row -> Decision.Kind.OVER_LIMIT);
            steps.add(() -> block.observe(row -> decisionOfRow[row].isObservedBy(index), limit.name(), reason));
        }
        for (Limit limit : pipeline.limits()) {
            IntFunction<String> reason = reasonOf(limit, row -> decisionOfRow[row].kind());
            int index = pipeline.limits().indexOf(limit);
            steps.add(() -> block.block(
                    row -> decisionOfRow[row].kind() != Decision.Kind.PASSED && decisionOfRow[row].limit() == index,
                    limit.name(),
                    reason));
        }
    }

    void addCounts(PackedTally tally) {
        pipeline.derived().forEach(columns::enrich);
        pipeline.tables().forEach(columns::enrich);
        addCounts(Outcome.COUNTED, columns, tally);
        steps.add(block::count);
        if (pipeline.countsBlockedLines()) {
            block.keepBlockedRows();
            steps.add(block::resumeBlockedRows);
            // A click may have been blocked before its fields were worked out, so the blocked clicks get columns of
            // their own.
            addCounts(Outcome.BLOCKED, new FieldColumns(rules, block, steps::add, sessions, block::ruleOf), tally);
        }
    }

    @Override
    public void close() {
        sessions.close();
    }

    private void addCounts(Outcome outcome, FieldColumns ofOutcome, PackedTally tally) {
        pipeline.counts().stream()
                .filter(count -> count.takes(outcome))
                .forEach(count -> steps.add(new CountStep(count, outcome, pipeline.zone(), block, ofOutcome, tally)));
    }

    private void addOnly(Only only) {
        IntPredicate fails = columns.passingAll(List.of(only)).negate();
        steps.add(() -> block.skip(fails, only.field()));
    }

    private IntFunction<String> reasonOf(Limit limit, IntFunction<Decision.Kind> kind) {
        IntFunction<Fields> fields = columns.asFields(limit.fields());
        return row -> limit.reasonFor(kind.apply(row), fields.apply(row)::get);
    }

    private PackedLimitKeys.Columns columnsOf(Limit limit) {
        List<String> fields = limit.demandFields();
        List<Column> demanded = maskedColumns(limit, fields);
        return new PackedLimitKeys.Columns(
                new KeyJoiner(maskedColumns(limit, limit.by())),
                new WindowCache(limit.windows(pipeline.zone())),
                new KeyJoiner(demanded),
                row -> limit.demandOf(
                        field -> Optional.of(demanded.get(fields.indexOf(field)).string(row)), pipeline));
    }

    /** A click that fails the limit's {@code only} has an empty value in each column. */
    private List<Column> maskedColumns(Limit limit, List<String> fields) {
        List<Column> all = fields.stream().map(columns::forRule).toList();
        if (limit.only().isEmpty() || all.isEmpty()) {
            return all;
        }
        IntPredicate applies = columns.passingAll(limit.only());
        List<Column> masked = all.stream().map(unused -> new Column()).toList();
        steps.add(() -> {
            for (int i = 0; i < all.size(); i++) {
                masked.get(i).showWhere(block, all.get(i), applies);
            }
        });
        return masked;
    }

    /** An exact list in a {@link CompactSet} is looked up in bulk. Any other list is asked about each value as text. */
    private void addBlacklist(Blacklist list) {
        Column column = columns.forRule(list.field());
        Matcher matcher = rules.matcherOf(list);
        IntFunction<String> entry = row -> matcher.entryFor(column.string(row)).orElse("");
        IntPredicate matches = row -> matcher.entryFor(column.string(row)).isPresent();
        if (matcher instanceof ExactMatcher exact && exact.blockedValues().orElse(Set.of()) instanceof CompactSet set) {
            matches = columns.isAmong(set, column);
        }
        IntPredicate isListed = list.only().isEmpty()
                ? matches
                : columns.passingAll(list.only()).and(matches);
        steps.add(
                list.observes()
                        ? () -> block.observe(isListed, list.name(), entry)
                        : () -> block.block(isListed, list.name(), entry));
    }
}
