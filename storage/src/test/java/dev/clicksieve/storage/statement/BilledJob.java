package dev.clicksieve.storage.statement;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.text.StatementText;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.scenarios.TestLogs;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A job in memory that is closed now and then. Its store can go back, and its process can die at any write. */
final class BilledJob {
    static final Instant FIRST_DAY = Instant.parse("2024-01-01T00:00:00Z");
    static final Count BILL = Count.of("bill", "ad")
            .per(Duration.ofDays(1))
            .measuring(Measure.sum("spend", "cost"))
            .measuring(Measure.distinct("people", "user"))
            .measuring(Measure.ratio("cpc", "spend", "clicks"));

    final TestLogs logs = new TestLogs(rules().build().headlessLayout());
    final MemoryStore store = new MemoryStore();
    final MemoryStore witness = new MemoryStore();
    Count count = BILL;
    String bot = "nobody";
    Instant now = day(40);

    /** After so many writes to the store or the witness, every further one fails. */
    int writesLeft = Integer.MAX_VALUE;

    static final class Killed extends Error {}

    static Instant day(int number) {
        return FIRST_DAY.plus(Duration.ofDays(number));
    }

    static Runnable snapshotOf(MemoryStore store) {
        Changes saved = Changes.unguarded();
        store.hashes().forEach(hash -> store.scan(hash, (field, value) -> saved.put(hash, field, value)));
        return () -> {
            empty(store);
            store.apply(saved);
        };
    }

    static void empty(MemoryStore store) {
        Changes drops = Changes.unguarded();
        store.hashes().forEach(drops::drop);
        store.apply(drops);
    }

    BilledJob click(int day, String user, String ad, String cost) {
        logs.append("log", String.join(",", day(day).plusSeconds(60).toString(), user, ad, cost));
        return this;
    }

    BilledJob drain() {
        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job(), logs.source(), new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            LocalRun.runAll(loop);
            LocalRun.runAll(loop);
        }
        return this;
    }

    void recount(TimeSpan range) {
        Job job = job();
        RecountScope scope = new RecountScope(job.pipeline(), Set.of(), range, now);
        try (Recount recount = new Recount(job, scope, new Recount.Options(Set.of(), false, false), logs)) {
            recount.verify();
            try (Restatement rows = recount.count(new Recount.Engine<>(
                            new Broadcaster.Local(Containers.PLAIN), () -> 1, BatchExecutor::local))
                    .rows()) {
                recount.replace(rows);
            }
        }
    }

    Results results() {
        return new Results(job());
    }

    Statements statements() {
        return results().statements(count.name());
    }

    Statement close(int day) {
        return statements().close(day(day), false);
    }

    String json(int number) {
        StringWriter text = new StringWriter();
        new StatementText(statements().linesOf(number), Selection.ALL).json(new PrintWriter(text));
        return text.toString();
    }

    /** Each line as the statement that it corrects, its day, its key, its clicks and its spend. */
    List<String> lines(int number, Selection selection) {
        List<String> lines = new ArrayList<>();
        statements()
                .visit(
                        number,
                        selection,
                        line -> lines.add(line.corrects()
                                        .map(earlier -> "of " + earlier + ": ")
                                        .orElse("") + placeOf(line.row()) + " "
                                + line.row().clicks() + " " + spendOf(line.row())
                                + (line.row().isPartial() ? "*" : "")));
        return lines;
    }

    static String placeOf(Row row) {
        return row.window().map(start -> (start.getDayOfYear() - 1) + " ").orElse("")
                + String.join(",", row.key().values());
    }

    static BigDecimal spendOf(Row row) {
        return (BigDecimal) row.measures().values().iterator().next().orElseThrow();
    }

    private static Pipeline.Builder rules() {
        return Pipeline.named("billed", Formats.csv("time", "user", "ad", "cost"))
                .time("time", ZoneOffset.UTC);
    }

    private Job job() {
        Instant time = now;
        return Job.of(
                        rules().blacklist(Blacklist.of("bots", "user").values(bot))
                                .count(count)
                                .build(),
                        mortal(store))
                .withWitness(mortal(witness))
                .withSimulatedTime(() -> time)
                .withNotices(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver());
    }

    private Store.Provider mortal(Store real) {
        return () -> (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("apply") && writesLeft-- <= 0) {
                        throw new Killed();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
