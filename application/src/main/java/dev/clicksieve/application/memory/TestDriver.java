package dev.clicksieve.application.memory;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Runs a pipeline in the calling thread, in memory, on a clock that the test moves. The rules, the batch loop and
 * the commit are those of a real run.
 *
 * <pre>{@code
 * try (TestDriver driver = TestDriver.of(pipeline, Instant.parse("2024-01-31T12:00:00Z"))) {
 *     driver.send("1 hadoop", "2 spark");
 *     assertEquals(1, driver.ledger().counted());
 * }
 * }</pre>
 */
@Api
public final class TestDriver implements AutoCloseable {
    private final AtomicReference<Instant> now;
    private final MemorySource source;
    private final Recording output = new Recording();
    private final BatchLoop<Reference> loop;
    private final Results results;

    private TestDriver(Job job, Instant start) {
        now = new AtomicReference<>(start);
        Job driven = job.withSimulatedTime(() -> requireNonNull(now.get()))
                .withOutput(output)
                .withOptions(job.options().takingOver())
                .withMaxRate(0);
        source = new MemorySource(job.pipeline().headlessLayout());
        loop = new BatchLoop<>(driven, source, new Broadcaster.Local(Containers.PLAIN), () -> 1);
        results = new Results(driven);
    }

    public static TestDriver of(Pipeline pipeline, Instant start) {
        return of(Job.of(pipeline, new MemoryStore()), start);
    }

    /** Makes a driver that uses the job's own store and files. */
    public static TestDriver of(Job job, Instant start) {
        return new TestDriver(job, start);
    }

    /** Runs and commits these lines, and returns those of them that were counted, blocked or rejected, in log order. A line that waits for its partner is returned by the first call after it has gone on. */
    public List<Fate> send(String... lines) {
        Arrays.stream(lines).forEach(source::append);
        run();
        List<Fate> fates = output.published.stream()
                .sorted(Comparator.comparingLong(fate -> fate.place().offset()))
                .toList();
        output.published.clear();
        return fates;
    }

    /** Moves the clock, and does what falls due: reloads, the end of waits, expiries and deletions. */
    public void advance(Duration span) {
        run();
        now.updateAndGet(time -> time.plus(span));
        run();
    }

    public Ledger ledger() {
        return loop.ledger();
    }

    public List<Row> rows(String count) {
        return results.rows(count);
    }

    /** Gives the status, the rejected lines and the bans. */
    public Results results() {
        return results;
    }

    @Override
    public void close() {
        loop.close();
        results.close();
    }

    private void run() {
        LocalRun.runAll(loop);
        var unused = loop.heartbeat();
    }

    private static final class Recording implements Output {
        private final List<Fate> staged = new ArrayList<>();
        private final List<Fate> published = new ArrayList<>();

        @Override
        public Stage stage(Commit commit, int part) {
            return new Stage() {
                @Override
                public void write(Fate fate) {
                    staged.add(fate);
                }

                @Override
                public String finish() {
                    return "";
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public void seal(Commit commit, List<String> receipts) {}

        @Override
        public void publish(Commit commit) {
            published.addAll(staged);
            staged.clear();
        }

        @Override
        public void recover(Commit last, BooleanSupplier stillLast) {
            staged.clear();
        }
    }
}
