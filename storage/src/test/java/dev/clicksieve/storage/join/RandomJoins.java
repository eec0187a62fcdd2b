package dev.clicksieve.storage.join;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pick;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Two random joins, a list between them and a limit behind them, with a count that has a row for each line. */
final class RandomJoins {
    /** The windows of the joins and of the count end here. */
    static final Instant MIDNIGHT = Instant.parse("2024-01-31T00:00:00Z");

    final boolean isByThePartnersUser;
    final int quota;
    final Pipeline pipeline;
    final MemoryStore store = new MemoryStore();
    final ShippedLogs logs;
    Instant now = MIDNIGHT.plusSeconds(86_400);

    private final Random random;
    private final List<Rule> rules;
    private final int keys;
    private final int grain;
    private long millis = MIDNIGHT.toEpochMilli() - 20_000;
    private int lines;

    /** The kinds of line are letters. */
    record Rule(String only, String to, Pick pick, long withinMillis, long waitMillis, boolean isRequired) {}

    record Line(String name, long millis, String kind, String imp, String user) {
        String text() {
            return String.join(",", name, Instant.ofEpochMilli(millis).toString(), kind, imp, user);
        }
    }

    RandomJoins(long seed) {
        random = new Random(seed);
        rules = List.of(ruleOf(oneOf("c", "c", "ci"), "i"), ruleOf(oneOf("p", "p", "pc"), oneOf("c", "c", "ci")));
        isByThePartnersUser = random.nextInt(5) == 0;
        quota = 2 + random.nextInt(12);
        keys = oneOf(1, 3, 12);
        grain = oneOf(1, 250, 1000);
        pipeline = Pipeline.named("random", Formats.csv("n", "time", "kind", "imp", "user"))
                .time("time", ZoneOffset.UTC)
                .join(joinOf("shown", rules.get(0), "imp", "imp"))
                .join(joinOf("touch", rules.get(1), "user", isByThePartnersUser ? "shown.user" : "user"))
                .blacklist(Blacklist.where(
                        "too-fast",
                        "shown._delay",
                        Condition.atLeast(BigDecimal.ZERO).and(Condition.atMost(new BigDecimal("0.5")))))
                .limit(Limit.of("quota", quota, Duration.ofDays(7), "user"))
                .count(Count.of("lines", "n", "shown.n", "touch.n", "touch.shown.n", Fields.RULE, "shown._delay")
                        .per(Duration.ofDays(7))
                        .taking(Outcome.COUNTED, Outcome.BLOCKED))
                .build();
        logs = new ShippedLogs(pipeline.headlessLayout(), seed);
        logs.mostLines = oneOf(2, 8, 200);
    }

    Rule rule(int join) {
        return rules.get(join);
    }

    /** Most lines are a little out of order, and a few are far out of it. */
    Line nextLine() {
        millis += random.nextInt(800);
        long time = millis - (random.nextInt(8) > 0 ? random.nextInt(1500) : random.nextInt(30_000) - 10_000);
        String imp = random.nextInt(30) == 0 ? "" : "i" + random.nextInt(keys);
        return new Line(
                "n" + lines++,
                time - time % grain,
                oneOf("i", "i", "c", "c", "p"),
                imp,
                "u" + random.nextInt(Math.min(3, keys)));
    }

    BatchLoop<Reference> start(boolean drains) {
        return new BatchLoop<>(job(), logs.source(drains), new Broadcaster.Local(Containers.PLAIN), () -> 3);
    }

    /** Returns the rows that it changes. */
    List<String> recount(TimeSpan range, boolean reorders) {
        RecountScope scope = new RecountScope(pipeline, Set.of(), range, now);
        try (Recount recount = new Recount(job(), scope, new Recount.Options(Set.of(), false, reorders), logs)) {
            recount.verify();
            List<String> changes = new ArrayList<>();
            try (Restatement rows = recount.count(new Recount.Engine<>(
                            new Broadcaster.Local(Containers.PLAIN), () -> 1, BatchExecutor::local))
                    .rows()) {
                rows.forEachChange(change -> changes.add(Json.write(change.json())));
                recount.replace(rows);
            }
            return changes;
        }
    }

    /** As {@link JoinModel#results} has them, with each row as often as it has lines. */
    List<String> results() {
        return new Results(job())
                .rows("lines").stream()
                        .flatMap(row ->
                                Collections.nCopies(
                                        (int) row.clicks(),
                                        String.join(" ", row.key().values()))
                                        .stream())
                        .toList();
    }

    Status status() {
        return new Results(job()).status();
    }

    private Job job() {
        return Job.of(pipeline, store)
                .withSimulatedTime(() -> now)
                .withNotices(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver());
    }

    private Rule ruleOf(String only, String to) {
        return new Rule(
                only,
                to,
                oneOf(Pick.FIRST_READ, Pick.FIRST_READ, Pick.LAST, Pick.FIRST),
                oneOf(1000, 4000, 60_000),
                oneOf(0, 1000, 3000, 9000),
                random.nextInt(3) == 0);
    }

    private static Join joinOf(String name, Rule rule, String mine, String theirs) {
        Join join = Join.of(name, Duration.ofMillis(rule.withinMillis))
                .by(mine, theirs)
                .only("kind", Condition.oneOf(rule.only.split("")))
                .to("kind", Condition.oneOf(rule.to.split("")))
                .picking(rule.pick)
                .waiting(Duration.ofMillis(rule.waitMillis));
        return rule.isRequired ? join.required() : join;
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
