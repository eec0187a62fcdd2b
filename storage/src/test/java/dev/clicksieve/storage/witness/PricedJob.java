package dev.clicksieve.storage.witness;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.storage.scenarios.PriceSheet;
import dev.clicksieve.storage.scenarios.TestLogs;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A job that bills clicks on one ad, with a witness and a store that a test can take back. Each run is a new one. */
final class PricedJob {
    private static final Instant START = Instant.parse("2024-01-31T12:00:00Z");

    final TestLogs logs =
            new TestLogs(Formats.csv("time", "user", "ad").layout().orElseThrow());
    MemoryStore witness = new MemoryStore();
    private final MemoryStore store = new MemoryStore();
    private Instant now = START;
    private String price = "0.50";
    private String blocked = "nobody";
    private boolean hasReplay = true;

    /** The store as it was. */
    interface Snapshot {
        void restore();
    }

    PricedJob click(String log, String user, int times) {
        logs.append(log, Collections.nCopies(times, START + "," + user + ",a").toArray(String[]::new));
        return this;
    }

    PricedJob price(String cpc) {
        price = cpc;
        return this;
    }

    PricedJob block(String user) {
        blocked = user;
        return this;
    }

    PricedJob after(Duration span) {
        now = now.plus(span);
        return this;
    }

    PricedJob withoutReplay() {
        hasReplay = false;
        return this;
    }

    Snapshot save() {
        Changes saved = Changes.unguarded();
        store.hashes().forEach(hash -> store.scan(hash, (field, value) -> saved.put(hash, field, value)));
        return () -> {
            empty();
            store.apply(saved);
        };
    }

    void empty() {
        Changes drops = Changes.unguarded();
        store.hashes().forEach(drops::drop);
        store.apply(drops);
    }

    void onAnotherMachine(Runnable work) {
        MemoryStore own = witness;
        witness = new MemoryStore();
        work.run();
        witness = own;
    }

    PricedJob drain() {
        return drain(RunOptions.NONE);
    }

    PricedJob drain(RunOptions options) {
        run(options, loop -> {
            LocalRun.runAll(loop);
            LocalRun.runAll(loop);
        });
        return this;
    }

    void runBatches(int batches) {
        run(RunOptions.NONE, loop -> {
            for (int i = 0; i < batches; i++) {
                LocalRun.step(loop);
            }
        });
    }

    void reset() {
        try (Results results = new Results(job())) {
            results.reset();
        }
    }

    /** The clicks and what they cost. */
    String report() {
        try (Results results = new Results(job())) {
            Row row = results.rows("bill").get(0);
            return row.clicks() + " for " + row.sum().orElseThrow() + (row.isPartial() ? ", partial" : "");
        }
    }

    List<String> notices() {
        try (Results results = new Results(job())) {
            return results.status().notices();
        }
    }

    private void run(RunOptions options, Consumer<BatchLoop<Reference>> work) {
        Job job = job().withOptions(options.takingOver());
        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job, source(), new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            work.accept(loop);
        }
    }

    private Job job() {
        Pipeline pipeline = Pipeline.named("priced", Formats.csv("time", "user", "ad"))
                .time("time", ZoneOffset.UTC)
                .blacklist(Blacklist.of("bots", "user").values(blocked))
                .table(Table.of("ad", "ad").file("ads.csv"))
                .count(Count.of("bill").per(Duration.ofDays(1)).summing("ad.cpc"))
                .build();
        Instant time = now;
        return Job.of(pipeline, store)
                .withWitness(witness)
                .withFiles(location -> new PriceSheet(List.of("ad", "cpc"), List.of("a," + price)))
                .withSimulatedTime(() -> time)
                .withNotices(sentence -> {});
    }

    private Source source() {
        Source lines = logs.source();
        return new Source() {
            @Override
            public void resume(Map<String, String> position) {
                lines.resume(position);
            }

            @Override
            public Plan plan(Budget budget) {
                return lines.plan(budget);
            }

            @Override
            public Map<Range, String> missing(List<Range> ranges) {
                return ranges.stream()
                        .filter(range -> logs.logsAt(Map.of(range.mark(), range.to()))
                                        .get(0)
                                        .heldFrom()
                                == Replay.HeldLog.GONE)
                        .collect(Collectors.toMap(range -> range, range -> range.mark() + " is gone"));
            }

            @Override
            public Optional<Replay> replay() {
                return Optional.<Replay>of(logs).filter(unused -> hasReplay);
            }

            @Override
            public void close() {}
        };
    }
}
