package dev.clicksieve.adapters.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;

class SparkSieveTest extends OnSpark {
    private static final AtomicInteger CALLS = new AtomicInteger();

    @Test
    void aStreamingDatasetIsSievedByTheListAsItIsAtEachBatch() throws Exception {
        write("bots.txt", "a\n");
        write("t.csv", "user,tier\nb,gold\n");
        write("in/1", "a\nb\n");
        Pipeline pipeline = Pipeline.named("rows", Formats.csv("user"))
                .blacklist(Blacklist.of("bots", "user").file("bots.txt"))
                .table(Table.of("t", "user").file("t.csv"))
                .build();
        try (SparkSieve sieve = SparkSieve.of(pipeline, FileLocations.in(folder))) {
            Dataset<org.apache.spark.sql.Row> clicks =
                    sieve.clicks(session.readStream().text(folder.resolve("in").toString()));
            StreamingQuery query =
                    clicks.writeStream().format("memory").queryName("clean").start();
            query.processAllAvailable();
            Files.setLastModifiedTime(write("bots.txt", "b\n"), FileTime.from(Instant.EPOCH));
            Files.setLastModifiedTime(write("t.csv", "user\na\n"), FileTime.from(Instant.EPOCH));
            Files.copy(folder.resolve("in/1"), folder.resolve("2"));
            Files.move(folder.resolve("2"), folder.resolve("in/2"));
            query.processAllAvailable();
            query.stop();

            assertThat(clicks.columns()).containsExactly("user", "t.user", "t.tier", SparkSieve.TIME_COLUMN);
            assertThat(session.sql("SELECT concat(user, ' ', `t.tier`) FROM clean")
                            .as(Encoders.STRING())
                            .collectAsList())
                    .containsExactly("b gold", "a ");
        }
    }

    @Test
    void aDatasetHasEachValueWholeWhicheverColumnsAQueryUses() {
        Pipeline pipeline = Pipeline.named("rows", Formats.csv("time", "user", "say"))
                .time("time", ZoneOffset.UTC)
                .build();
        List<String> lines = Arrays.asList("2024-01-31T12:00:00.5Z,安,\"a \"\"b\"\"\"", null, "2024-01-31,,é");

        try (SparkSieve sieve = SparkSieve.of(pipeline, ReferenceFiles.NONE)) {
            Dataset<org.apache.spark.sql.Row> clicks =
                    sieve.clicks(session.createDataset(lines, Encoders.STRING()).toDF());

            assertThat(clicks.selectExpr("concat_ws('|', user, say, unix_millis(_time))")
                            .as(Encoders.STRING())
                            .collectAsList())
                    .containsExactly("安|a \"b\"|1706702400500", "|é|1706659200000");
            assertThat(clicks.select("say").queryExecution().optimizedPlan().toString())
                    .containsOnlyOnce("substring");
        }
    }

    @Test
    void clicksGoOnThroughAnyOperatorAndACostlyThingIsMadeOncePerPartition() {
        CALLS.set(0);
        Lookup counting = Lookup.of(List.of("column"), () -> {
            CALLS.addAndGet(100);
            return keys -> Map.of();
        });
        Pipeline pipeline = Pipeline.named("rdd", Formats.words("n"))
                .only("n", "0", "1", "2")
                .table(Table.of("t", "n").lookup(counting))
                .build();
        try (SparkSieve sieve = SparkSieve.of(pipeline, ReferenceFiles.NONE)) {
            List<String> found = sieve.clicks(spark.parallelize(
                            IntStream.range(0, 40_000)
                                    .mapToObj(i -> String.valueOf(i % 5))
                                    .toList(),
                            2))
                    .distinct()
                    .sortBy(click -> click.get("n"), false, 1)
                    .mapPartitions(PerPartition.<AutoCloseable, Click, String>map(
                            () -> CALLS::incrementAndGet, (costly, click) -> click.get("n")))
                    .collect();

            assertThat(found).containsExactly("2", "1", "0");
            assertThat(CALLS).hasValue(201);
        }
    }
}
