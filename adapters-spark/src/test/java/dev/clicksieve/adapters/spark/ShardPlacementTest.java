package dev.clicksieve.adapters.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchSink;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.part.PartLines;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sink's shards run as Spark tasks, or on the driver if tasks cannot reach the store, with the same result. */
class ShardPlacementTest {
    private static final Map<Boolean, MemoryStore> STORES = Map.of(true, new MemoryStore(), false, new MemoryStore());
    private static final Duration DAY = Duration.ofDays(1);

    private static JavaSparkContext spark;

    private record SharedStore(boolean isOpenToTasks) implements Store.Provider {
        @Override
        public Store open() {
            if (TaskContext.get() != null && !isOpenToTasks) {
                throw new Outage("no route to the store");
            }
            return STORES.get(isOpenToTasks);
        }
    }

    @BeforeAll
    static void startSpark() {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1"));
    }

    @AfterAll
    static void stopSpark() {
        spark.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void limitsHoldAcrossBatches(boolean isOpenToTasks) {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("time", "user", "price"))
                .time("time", ZoneOffset.UTC)
                .limit(Limit.of("twice", 2, DAY, "user"))
                .limit(Limit.budget("budget", "price", BigDecimal.valueOf(150), DAY, "time"))
                .build();
        Job job = Job.of(pipeline, new SharedStore(isOpenToTasks)).withNotices(sentence -> {});
        byte[] lines = IntStream.range(0, 100)
                .mapToObj(user -> "2024-01-31," + user + ",1\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        PartInput part = new PartInput(
                0, PartLines.of(List.of(new CarriedSlice("log", "", 0, pipeline.headlessLayout(), lines))));

        try (ShardPlacement placement = new ShardPlacement(spark, false);
                BatchSink<DistributedReference> sink =
                        new BatchSink<>(job, new SparkBroadcaster(spark, Strategy.BROADCAST, true), true)) {
            for (int batch = 0; batch < 3; batch++) {
                sink.apply(
                        "batch:" + batch,
                        0,
                        last -> true,
                        (task, references) ->
                                new SparkExecutor(spark.parallelize(List.of(part), 1), Map.of(), placement));
            }
        }

        Status status = new Results(job).status();
        assertThat(status.ledger().blocked()).isEqualTo(Map.of("twice", 100L, "budget", 50L));
        assertThat(status.notices())
                .hasSize(isOpenToTasks ? 0 : 1)
                .allMatch(notice -> notice.contains("on the driver alone") && notice.contains("no route"));
    }
}
