package dev.clicksieve.benchmarks.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.tracker.TrackerLogsTest;
import dev.clicksieve.benchmarks.workload.OnRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jobs that are timed on Spark do all the work that the plain job does. */
class SinkJobsTest extends OnRedis {
    @TempDir
    Path folder;

    private TrackerLogs logs;
    private Environment environment;

    @BeforeEach
    void writeLogs() throws IOException {
        logs = TrackerLogs.write(TrackerLogsTest.SMALL, 1, folder, 5000);
        environment = new Environment(folder.toString(), redis, "billing/NGINX/NONE", 5000);
    }

    static Stream<Named<Consumer<SinkJobs>>> jobsOnLines() {
        return Stream.of(Named.of("RDDs", SinkJobs::countRdds), Named.of("a DStream", SinkJobs::countDStream));
    }

    @ParameterizedTest
    @MethodSource("jobsOnLines")
    void aSinkOfLinesMakesTheExpectedReport(Consumer<SinkJobs> job) throws IOException {
        assertThat(SinkJobs.run(environment, job)).isPositive();

        logs.requireExact(redis);
    }

    @Test
    void aSinkBehindASieveCountsTheValidClicks() throws IOException {
        assertThat(SinkJobs.run(environment, SinkJobs::countClicks)).isPositive();

        logs.requireValidClicks(redis);
    }
}
