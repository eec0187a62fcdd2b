package dev.clicksieve.benchmarks.tracker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Folders;
import dev.clicksieve.benchmarks.workload.OnRedis;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FunnelLogsTest extends OnRedis {
    @TempDir
    Path folder;

    @Test
    void someClicksHaveNoImpressionAndSomePurchasesNoClick() throws IOException {
        var unused = FunnelLogs.write(TrackerLogsTest.SMALL, 2, folder, 15_000);
        String pipeline = FunnelLogs.withBothJoins(TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", redis));

        var unusedFates = Folders.runClicksieve(folder, pipeline, Folders.linesOfLogs(folder));

        assertThat(redis.ask("HKEYS", BenchRedis.LEDGER).lines())
                .contains("blocked:shown", "blocked:double-click", "blocked:datacenter")
                .doesNotContain("waiting");
        assertThat(redis.ask("HGET", Report.keyOf("purchases", TrackerLogs.DAY), ""))
                .matches("[1-9]\\d*");
    }

    @Test
    void clicksieveMakesTheExpectedReportAndAWrongSaleIsCaught() throws IOException {
        FunnelLogs logs = FunnelLogs.write(TrackerLogsTest.SMALL, 1, folder, 15_000);
        String pipeline = FunnelLogs.withBothJoins(TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", redis));
        var unused = Folders.runClicksieve(folder, pipeline, Folders.linesOfLogs(folder));
        logs.requireExact(redis);

        redis.ask("HINCRBY", Report.keyOf("purchases", TrackerLogs.DAY), "c1", "1");
        assertThatThrownBy(() -> logs.requireExact(redis)).hasMessage("purchases of campaign 1 is wrong");
    }
}
