package dev.clicksieve.benchmarks.peer;

import dev.clicksieve.benchmarks.tracker.FunnelLogs;
import dev.clicksieve.benchmarks.tracker.TrackerLogsTest;
import dev.clicksieve.benchmarks.workload.OnRedis;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Timers need the real Flink, which needs a JVM without Spark's Kryo. */
class FlinkJoinsTest extends OnRedis {
    @TempDir
    Path folder;

    @Test
    void flinkMakesTheExpectedReport() throws IOException {
        FunnelLogs logs = FunnelLogs.write(TrackerLogsTest.SMALL, 1, folder, 15_000);
        List<String> command = Rig.java(
                TimedRun.classPathOf("flink-joins", System.getProperty("java.class.path")),
                "-XX:TieredStopAtLevel=1",
                TimedRun.class.getName(),
                "flink-joins",
                String.valueOf(redis.port()),
                "billing/NGINX/NONE",
                "15000");
        try (Child jvm = new Child(folder, command)) {
            jvm.in().write('\n');
            jvm.in().close();
            jvm.succeeds();
        }
        logs.requireExact(redis);
    }
}
