package dev.clicksieve.acceptance.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.adapters.spark.SparkRun;
import dev.clicksieve.adapters.spark.SparkSink;
import dev.clicksieve.adapters.spark.Strategy;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemorySource;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import dev.clicksieve.storage.references.StoredTable;
import io.vavr.control.Try;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Spark adapter together with real stores and output, against the model. */
class SparkTest {
    private static final AtomicInteger CALLS = new AtomicInteger();
    private static final AtomicBoolean HAS_DROPPED_A_BATCH = new AtomicBoolean();
    private static SparkSession session;
    private static JavaSparkContext spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void startSpark() {
        session = SparkSession.builder()
                .master("local[2,2]")
                .config(Map.<String, Object>of(
                        "spark.ui.enabled",
                        false,
                        "spark.driver.host",
                        Rig.LOOPBACK,
                        "spark.serializer",
                        "org.apache.spark.serializer.KryoSerializer",
                        "spark.ui.retainedJobs",
                        20,
                        "spark.ui.retainedStages",
                        20,
                        "spark.streaming.ui.retainedBatches",
                        20))
                .getOrCreate();
        spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    }

    @AfterAll
    static void stopSpark() {
        session.stop();
    }

    private Job modelJob(Project project) {
        return PipelineFile.read(project.folder.resolve("p.yaml"), Map.of()).job(sentence -> {});
    }

    private static void runUntil(Job job, MemorySource source, Consumer<SparkRun> test) {
        try (SparkRun run = SparkRun.start(spark, job, source, Strategy.BROADCAST, Duration.ofMillis(5))) {
            test.accept(run);
            run.stop();
            run.await(heartbeat -> {});
        }
    }

    private static MemorySource sourceFor(Pipeline pipeline) {
        return new MemorySource(pipeline.headlessLayout());
    }

    @Test
    void failingTasksChangeNoCountAndLeaveNoOutput() {
        Project project = Model.project(folder, "source: {listen: 0}");
        Pipeline plain = modelJob(project).pipeline();
        Lookup failing = Lookup.of(List.of("name"), () -> keys -> {
            // Spark repeats a task that fails now and then. One that goes on failing drops its batch.
            int call = CALLS.incrementAndGet();
            if (call > 3 && (!HAS_DROPPED_A_BATCH.get() || (call % 11 < 3 && call < 60))) {
                throw new IllegalStateException("a task fails");
            }
            return Map.of();
        });
        List<Table> tables = Stream.concat(
                        plain.tables().stream(),
                        Stream.of(Table.of("flaky", "id").lookup(failing)))
                .toList();
        Pipeline flaky = new Pipeline(
                plain.name(),
                plain.inputs(),
                plain.input(),
                plain.derived(),
                plain.only(),
                plain.blacklists(),
                plain.joins(),
                plain.limits(),
                tables,
                plain.counts());
        List<String> lines = Model.lines(2, 40_000);
        MemorySource source = sourceFor(flaky);
        CALLS.set(0);
        HAS_DROPPED_A_BATCH.set(false);

        runUntil(
                Job.of(flaky, modelJob(project).store())
                        .withFiles(FileLocations.in(folder))
                        .withOutput(FileLocations.in(folder).output("out"))
                        .withNotices(
                                notice -> HAS_DROPPED_A_BATCH.compareAndSet(false, notice.contains("a task fails"))),
                source,
                run -> {
                    for (int sent = 0; sent < lines.size(); sent += 4000) {
                        lines.subList(sent, sent + 4000).forEach(source::append);
                        project.untilRead(sent + 4000);
                    }
                });

        assertThat(HAS_DROPPED_A_BATCH).isTrue();
        new Model(lines).requireEqual(project);
        assertThat(session.read()
                        .json(project.path("out/clicks"))
                        .where("`ad.category` IS NOT NULL")
                        .count())
                .isEqualTo(project.ledger().counted());
    }

    /** {@code -Dclicksieve.batches} says into how many batches the day is cut. The list is reloaded for each. */
    @Test
    void aDayOfBatchesAndReloadsLeavesHeapThreadsAndConnectionsFlat() {
        int batches = Integer.getInteger("clicksieve.batches", 300);
        SharedRedis redis = SharedRedis.fresh();
        Project project = new Project(folder).write("table.csv", "user,tier\n");
        Table table = Table.of("t", "user");
        Pipeline pipeline = Pipeline.named("day", Formats.words("user"))
                .blacklist(Blacklist.of("list", "user").file("list.txt"))
                .limit(Limit.of("once", 1, Duration.ofMinutes(1), "user").remembering(Duration.ofHours(1)))
                .table(table)
                .count(Count.of("trend", "t.tier").per(Duration.ofMinutes(1)).keeping(Duration.ofHours(1)))
                .build();
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now().plusSeconds(3600));
        Job job = Job.of(pipeline, new RedisAddress(redis.url(), "day"))
                .withFiles(FileLocations.in(folder))
                .withSimulatedTime(now::get)
                .withNotices(sentence -> {});
        new StoredTable(table, pipeline, job.store().open()).load(job.files().at("table.csv"), job.clock());
        String entries =
                IntStream.range(0, 10_000).mapToObj(i -> "bot" + i + "\n").collect(Collectors.joining());
        project.write("list.txt", entries);
        MemorySource source = sourceFor(pipeline);
        List<List<Long>> usage = new ArrayList<>();

        runUntil(job, source, run -> {
            for (int batch = 1; batch <= batches; batch++) {
                Try.run(() -> Files.move(
                                Path.of(project.write("next", entries).path("next")),
                                folder.resolve("list.txt"),
                                StandardCopyOption.ATOMIC_MOVE))
                        .get();
                now.updateAndGet(time -> time.plus(Duration.ofDays(1).dividedBy(batches)));
                source.append("u" + batch);
                long sent = batch;
                Rig.until("the batch is committed", () -> run.ledger().counted() == sent);
                if (batch == batches / 3 || batch == batches) {
                    usage.add(usage(redis));
                }
            }
        });

        System.out.println("MiB of heap, threads, connections and keys, after a third and after all of " + batches
                + " batches: " + usage);
        List<Long> slack = List.of(20L, 15L, 2L, 30L);
        IntStream.range(0, slack.size())
                .forEach(i -> assertThat(usage.get(1).get(i))
                        .as("%s", usage)
                        .isLessThanOrEqualTo(usage.get(0).get(i) + slack.get(i)));
    }

    private static List<Long> usage(SharedRedis redis) {
        for (int i = 0; i < 3; i++) {
            System.gc(); // Spark clears away its own broadcasts only after a collection.
            Rig.pause(Duration.ofMillis(700));
        }
        return List.of(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                // Spark's cached pools grow with a burst, and shrink a minute later.
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !thread.getName().startsWith("block-manager"))
                        .count(),
                redis.ask("CLIENT", "LIST").lines().count(),
                Long.parseLong(redis.ask("DBSIZE")));
    }

    @Test
    void aSinkTakesANamedBatchOnceThroughEveryStage() {
        Project project = Model.project(folder, "source: {listen: 0}");
        Job job = modelJob(project);
        List<String> lines = Model.lines(3, 5000);
        try (SparkSink sink = SparkSink.of(job.pipeline(), job.files(), job.store())) {
            for (int repeat = 0; repeat < 2; repeat++) {
                sink.countOnce(spark.parallelize(lines.subList(0, 2000), 3), "first");
                sink.countOnce(spark.emptyRDD(), "empty");
                sink.countOnce(
                        session.createDataset(lines.subList(2000, 5000), Encoders.STRING())
                                .toDF(),
                        "second");
            }
        }
        new Model(lines).requireEqual(project);
    }
}
