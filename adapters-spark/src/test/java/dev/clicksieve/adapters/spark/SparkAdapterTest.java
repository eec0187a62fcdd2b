package dev.clicksieve.adapters.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.file.OutputFormat;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchSink;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemorySource;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.rig.Rig;
import io.vavr.CheckedFunction1;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.junit.jupiter.api.Test;

/** Runs and sinks. */
class SparkAdapterTest extends OnSpark {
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
    void underLoadEachBatchIsJudgedByOneWholeVersionOfEachFile() throws IOException {
        Pipeline pipeline = Pipeline.named("edits", Formats.words("user"))
                .blacklist(Blacklist.of("list", "user").file("list.txt"))
                .table(Table.of("t", "user").file("table.csv"))
                .build();
        edit(0);
        MemorySource source = sourceFor(pipeline);
        List<List<String>> batches = new CopyOnWriteArrayList<>();
        runUntil(
                Job.of(pipeline, new MemoryStore())
                        .withFiles(FileLocations.in(folder))
                        .withConsole(batches::add)
                        .withNotices(sentence -> {}),
                source,
                run -> {
                    for (int version = 1; version <= 2; version++) {
                        int awaited = version;
                        Try.run(() -> edit(awaited)).get();
                        Rig.until("the new versions are in force", () -> {
                            synchronized (source) {
                                IntStream.range(0, 2000).forEach(user -> source.append("u" + user));
                            }
                            return batches.get(batches.size() - 1)
                                    .get(0)
                                    .matches("u\\d*" + (1 - awaited % 2) + " .*=v" + awaited);
                        });
                    }
                });

        assertThat(batches).allSatisfy(batch -> {
            assertThat(batch.size() % 1000).isZero();
            assertThat(batch.stream()
                            .map(line ->
                                    Integer.parseInt(line.replaceAll("u| .*", "")) % 2 + line.replaceAll(".*=", ""))
                            .distinct())
                    .hasSize(1);
        });
    }

    /** The list is swapped by a link, and the table is edited in place, keeping its size and its time. */
    private void edit(int version) throws IOException {
        Path list = Files.write(
                folder.resolve("list" + version),
                IntStream.range(0, 1000)
                        .mapToObj(i -> "u" + (2 * i + version % 2))
                        .toList());
        Files.move(
                Files.createSymbolicLink(folder.resolve("link"), list),
                folder.resolve("list.txt"),
                StandardCopyOption.ATOMIC_MOVE);
        Path table = Files.write(
                folder.resolve("table.csv"),
                Stream.concat(
                                Stream.of("user,version"),
                                IntStream.range(0, 2000).mapToObj(i -> "u" + i + ",v" + version))
                        .toList());
        Files.setLastModifiedTime(
                table, FileTime.from(Instant.now().plusSeconds(3600).truncatedTo(ChronoUnit.HOURS)));
    }

    @Test
    void aDeletedCheckpointCountsWhatTheSourceReadsAgainAndSaysSo() throws Exception {
        Pipeline pipeline = Pipeline.named("query", Formats.words("word"))
                .count(Count.of("words", "word"))
                .build();
        MemoryStore store = new MemoryStore();
        Results results = new Results(Job.of(pipeline, store));
        CheckedFunction1<String, List<String>> runWithANewFile = word -> {
            try (SparkSink sink = SparkSink.of(pipeline, ReferenceFiles.NONE, store)) {
                StreamingQuery query = session.readStream()
                        .text(write("logs/" + word, word + "\n").getParent().toString())
                        .writeStream()
                        .option(
                                "checkpointLocation",
                                folder.resolve("checkpoint").toString())
                        .foreachBatch(sink::countBatch)
                        .start();
                query.processAllAvailable();
                query.stop();
            }
            return results.rows("words").stream()
                    .map(row -> row.key().get("word") + " " + row.clicks())
                    .toList();
        };
        runWithANewFile.unchecked().apply("a");
        assertThat(runWithANewFile.unchecked().apply("b")).containsExactly("a 1", "b 1");
        assertThat(results.status().notices()).isEmpty();

        Files.move(folder.resolve("checkpoint"), folder.resolve("deleted"));

        assertThat(runWithANewFile.unchecked().apply("c")).containsExactly("a 2", "b 2", "c 1");
        assertThat(results.status().notices())
                .singleElement()
                .asString()
                .contains("without the checkpoint", "counted again");
    }

    @Test
    void sparkFiltersTheParquetOfARunByItsTimesAndItsText() {
        Pipeline pipeline = Pipeline.named("parquet", Formats.json())
                .time("time", ZoneOffset.UTC)
                .blacklist(Blacklist.of("bots", "user").values("bot"))
                .build();
        MemorySource source = sourceFor(pipeline);
        Job job = Job.of(pipeline, new MemoryStore())
                .withOutput(FileLocations.in(folder).output("out", OutputFormat.PARQUET, Duration.ofDays(1)));

        runUntil(job, source, run -> {
            for (String line : List.of("30','user':'ann'", "31','user':'bob','ad':'7'", "31','user':'bot'")) {
                long read = run.ledger().read();
                source.append(("{'time':'2024-01-" + line + "}").replace('\'', '"'));
                Rig.until("it is counted", () -> run.ledger().read() > read);
            }
        });

        Dataset<org.apache.spark.sql.Row> clicks =
                session.read().parquet(folder.resolve("out/clicks").toString());
        assertThat(Stream.of("user = 'bob'", "ad IS NULL", "ad IS NOT NULL", "_time > timestamp'2024-01-30 12:00:00Z'"))
                .map(test ->
                        clicks.where(test).select("user").as(Encoders.STRING()).collectAsList())
                .containsExactly(List.of("bob"), List.of("ann"), List.of("bob"), List.of("bob"));
        assertThat(session.read()
                        .parquet(folder.resolve("out/blocked").toString())
                        .select("rule", "user")
                        .first()
                        .mkString(" "))
                .isEqualTo("bots bot");
    }

    private static final class HoldsAThread implements Matcher {
        private final Thread worker = new Thread();

        @Override
        public Optional<String> entryFor(String value) {
            return Optional.of(worker.getName());
        }
    }

    @Test
    void aPlugInThatCannotBeSerializedFailsAtStartAndItsFieldIsNamed() {
        Pipeline pipeline = Pipeline.named("plug", Formats.words("n"))
                .blacklist(Blacklist.of("own", "n").rule(new HoldsAThread()))
                .build();
        assertThatThrownBy(() -> SparkSieve.of(pipeline, ReferenceFiles.NONE))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("blacklist own", "HoldsAThread, name: worker", "java.lang.Thread");
    }

    @Test
    @SuppressWarnings("deprecation") // DStreams
    void aSinkOfClicksAppliesLimitsAndCountsAndShowsAsRunningUntilItIsClosed() throws IOException {
        write("ads.csv", "ad,campaign\n1,spring\n2,spring\n");
        Pipeline pipeline = Pipeline.named("clicks", Formats.csv("time", "ad"))
                .time("time", ZoneOffset.UTC)
                .table(Table.of("t", "ad").file("ads.csv"))
                .limit(Limit.of("once", 1, Duration.ofDays(1), "t.campaign"))
                .count(Count.of("campaigns", "t.campaign"))
                .build();
        MemoryStore store = new MemoryStore();
        Results results = new Results(Job.of(pipeline, store));
        JavaStreamingContext streaming =
                new JavaStreamingContext(spark, org.apache.spark.streaming.Durations.milliseconds(100));
        JavaRDD<String> lines = spark.parallelize(
                Stream.of(1, 2, 8, 9).map(ad -> "2024-01-31," + ad).toList(), 2);

        try (SparkSieve sieve = SparkSieve.of(pipeline.withLimits(List.of()), FileLocations.in(folder));
                SparkSink sink = SparkSink.of(pipeline, ReferenceFiles.NONE, store)) {
            sink.countClicks(sieve.clicks(streaming.queueStream(new ArrayDeque<>(List.of(lines)))));
            streaming.start();
            Rig.until(
                    "the sink is live",
                    () -> results.status().ledger().read() == 4
                            && results.status().state() == Status.State.LIVE);
            streaming.stop(false, true);
        }

        assertThat(results.rows("campaigns"))
                .map(row -> row.key().values() + " " + row.clicks())
                .containsExactly("[unknown] 2", "[spring] 1");
        assertThat(results.status().state()).isEqualTo(Status.State.STOPPED);
    }

    @Test
    @SuppressWarnings("deprecation") // DStreams
    void aSinkOfClicksLeavesAnEmptiedListRefused() throws IOException {
        write("bots.txt", "bot\n");
        Pipeline.Builder pipeline = Pipeline.named("clicks", Formats.words("user"))
                .blacklist(Blacklist.of("bots", "user").file("bots.txt"))
                .count(Count.of("users", "user"));
        MemoryStore store = new MemoryStore();
        Job job = Job.of(pipeline.build(), store).withFiles(FileLocations.in(folder));
        new BatchSink<>(job, new Broadcaster.Local(Containers.PLAIN), true).close();
        JavaStreamingContext streaming =
                new JavaStreamingContext(spark, org.apache.spark.streaming.Durations.milliseconds(100));
        JavaRDD<Click> clicks = spark.parallelize(List.of(new Click(Map.of("user", "ann"), Instant.EPOCH, "")));

        try (SparkSink sink = SparkSink.of(job.pipeline(), ReferenceFiles.NONE, store)) {
            sink.countClicks(streaming.queueStream(new ArrayDeque<>(List.of(clicks))));
            streaming.start();
            Rig.until(
                    "the click is counted",
                    () -> new Results(job).status().ledger().counted() == 1);
            streaming.stop(false, true);
        }
        write("bots.txt", "");

        assertThatThrownBy(() -> new BatchSink<>(job, new Broadcaster.Local(Containers.PLAIN), true))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("bots.txt");
    }
}
