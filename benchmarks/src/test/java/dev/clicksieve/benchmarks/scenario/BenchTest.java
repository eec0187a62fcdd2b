package dev.clicksieve.benchmarks.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.OnRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest extends OnRedis {
    @TempDir
    Path folder;

    @Test
    void startingOverLeavesTheDataAndNothingThatKnowsOfAnEarlierRun() throws IOException {
        Files.createDirectories(folder.resolve("state/witness"));
        Files.createDirectories(folder.resolve("logs"));
        redis.ask("HSET", BenchRedis.LEDGER, "read", "7");

        new Bench(folder, redis, 0, 1, 1).startOver();

        assertThat(redis.linesRead()).isZero();
        assertThat(folder.toFile().list()).containsExactly("logs");
    }
}
