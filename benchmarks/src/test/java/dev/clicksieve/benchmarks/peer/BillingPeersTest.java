package dev.clicksieve.benchmarks.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.clicksieve.benchmarks.peer.FlinkBilling.Request;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Packing;
import dev.clicksieve.benchmarks.tracker.Report;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.tracker.TrackerLogsTest;
import dev.clicksieve.benchmarks.workload.Folders;
import dev.clicksieve.benchmarks.workload.OnRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BillingPeersTest extends OnRedis {
    @TempDir
    Path folder;

    private TrackerLogs write(LogFormat format) throws IOException {
        return TrackerLogs.write(TrackerLogsTest.SMALL.writtenAs(format, Packing.NONE), 1, folder, 20_000);
    }

    private Environment environmentOf(LogFormat format) {
        return new Environment(folder.toString(), redis, "billing/" + format + "/NONE", 0);
    }

    /** Flink reads the files in any order, so it gets the lines backwards. */
    @ParameterizedTest
    @EnumSource
    void flinksFunctionsMakeTheExpectedReport(LogFormat format) throws Exception {
        TrackerLogs logs = write(format);
        Environment environment = environmentOf(format);

        Map<Boolean, List<Request>> byNeedOfLimits = WithoutFlink.flatMap(
                        new FlinkBilling.Parser(environment, false), Lists.reverse(Folders.linesOfLogs(folder)))
                .stream()
                .collect(Collectors.partitioningBy(request -> request.isClick && request.rule.isEmpty()));
        List<Request> clicks = WithoutFlink.flatMapByKey(
                new FlinkBilling.DoubleClicks(), byNeedOfLimits.get(true), click -> click.user + "," + click.ad);
        clicks = WithoutFlink.flatMapByKey(new FlinkBilling.Budgets(), clicks, click -> click.campaign + click.day);
        WithoutFlink.drainInto(new FlinkBilling.Report(environment), clicks);
        WithoutFlink.drainInto(new FlinkBilling.Report(environment), byNeedOfLimits.get(false));

        logs.requireExact(redis);
    }

    @Test
    void theParserByHandFindsTheImpressionsAndOneMoreIsCaught() throws IOException {
        TrackerLogs logs = TrackerLogs.write(Tracker.USUAL.with(new Tracker.Ads(100, 10, true)), 1, folder, 5000);
        RequestParser parser = new RequestParser(LogFormat.NGINX, BillingTables.of(environmentOf(LogFormat.NGINX)));

        redis.increment(Folders.linesOfLogs(folder).stream()
                .map(parser::parse)
                .filter(request -> request != null && !request.isClick && request.rule.isEmpty())
                .map(request -> Map.entry(Report.IMPRESSIONS + "|" + request.campaign, 1L))
                .iterator());

        logs.requireImpressions(redis);
        redis.increment(List.of(Map.entry(Report.IMPRESSIONS + "|c1", 1L)).iterator());
        assertThatThrownBy(() -> logs.requireImpressions(redis)).hasMessage("the impressions are wrong");
    }

    @Test
    void theScannerMakesTheExpectedReport() throws IOException {
        TrackerLogs logs = write(LogFormat.NGINX);

        var unused = BillingScanner.run(environmentOf(LogFormat.NGINX));

        logs.requireExact(redis);
    }

    @Test
    void aRangeEndsAtItsFirstAndLastAddress() {
        Networks networks =
                new Networks(List.of(new String[] {"32.50.0.0/16", "a"}, new String[] {"2a02:1:f::/48", "b"}));

        assertThat(Stream.of(
                        "32.49.255.255",
                        "32.50.0.0",
                        "32.50.255.255, 10.0.0.1",
                        "32.51.0.0",
                        "2a02:1:f:1::1",
                        "2a02:1:10:1::1"))
                .map(address -> networks.find(Networks.numberOf(address)))
                .containsExactly("", "a", "a", "", "b", "");
    }
}
