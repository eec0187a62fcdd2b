package dev.clicksieve.benchmarks.tracker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Folders;
import dev.clicksieve.benchmarks.workload.OnRedis;
import dev.clicksieve.domain.click.Fate;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The generator's own report is the one that Clicksieve makes of its lines. */
public class TrackerLogsTest extends OnRedis {
    /** The heaviest member, with small tables. */
    public static final Tracker SMALL = new Tracker(
            Tracker.HEAVIEST.lines(),
            new Tracker.Ads(100, 10, true),
            new Tracker.Clients(5000, Tracker.Ids.CHINESE, 33, 2, 1000),
            16);

    @TempDir
    Path folder;

    @Test
    void aSeedAlwaysGivesTheSameFamilyAndFiles() throws IOException {
        var unused = TrackerLogs.write(SMALL, 1, folder, 10_000);

        assertThat(Folders.digestOf(folder)).isEqualTo("2d31a3416ce7c5e8");
        assertThat(Tracker.family(1, 4)).isEqualTo(Tracker.family(1, 4)).isNotEqualTo(Tracker.family(2, 4));
    }

    @ParameterizedTest
    @EnumSource(names = {"NGINX", "JSON", "CADDY"})
    void clicksieveMakesTheExpectedReport(LogFormat format) throws IOException {
        TrackerLogs logs = TrackerLogs.write(SMALL.writtenAs(format, Packing.NONE), 1, folder, 15_000);

        List<Fate> fates = run(format);

        logs.requireExact(redis);
        assertThat(fates.stream().filter(Fate.Blocked.class::isInstance).map(fate -> ((Fate.Blocked) fate).rule()))
                .contains("datacenter", "double-click", "budget");
        assertThat(fates).hasAtLeastOneElementOfType(Fate.Rejected.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"DOCKER", "CRI", "SYSLOG"})
    void aWrapperChangesNothingOfTheReport(Packing wrapper) throws IOException {
        TrackerLogs logs = TrackerLogs.write(SMALL.writtenAs(LogFormat.NGINX, wrapper), 1, folder, 5000);

        var unused = Folders.runClicksieve(
                folder,
                TrackerLogs.pipeline(LogFormat.NGINX, wrapper, "{files: logs}", redis),
                Folders.linesOfLogs(folder));

        logs.requireExact(redis);
    }

    @Test
    void gzippedLogsHoldTheLinesOfPlainOnes() throws IOException {
        for (Packing packing : List.of(Packing.NONE, Packing.GZIP)) {
            Path own = Files.createDirectory(folder.resolve(packing.name()));
            var unused = TrackerLogs.write(SMALL.writtenAs(LogFormat.NGINX, packing), 1, own, 2000);
        }

        try (InputStream packed = new GZIPInputStream(Files.newInputStream(folder.resolve("GZIP/logs/webb.log.gz")))) {
            assertThat(folder.resolve("NONE/logs/webb.log")).isNotEmptyFile().hasBinaryContent(packed.readAllBytes());
        }
    }

    @Test
    void anyOtherReportIsCaught() throws IOException {
        TrackerLogs logs = TrackerLogs.write(SMALL, 1, folder, 3000);
        run(LogFormat.NGINX);

        for (String measure : List.of("impressions", "gross", "invalid", "over_budget", "net", "spend")) {
            String hash = Report.keyOf(measure, TrackerLogs.DAY);
            String right = "0" + redis.ask("HGET", hash, "c9");
            redis.ask(
                    "HSET",
                    hash,
                    "c9",
                    new BigDecimal(right).add(new BigDecimal("0.01")).toString());
            assertThatThrownBy(() -> logs.requireExact(redis)).hasMessage(measure + " of campaign 9 is wrong");
            redis.ask("HSET", hash, "c9", right);
        }
        redis.ask("HSET", redis.ask("KEYS", BenchRedis.COUNTS + "why:*"), "another reason", "1");
        assertThatThrownBy(() -> logs.requireExact(redis)).hasMessage("the reasons are wrong");
        redis.ask("HDEL", Report.keyOf("people", TrackerLogs.DAY), "c1");
        assertThatThrownBy(() -> logs.requireExact(redis)).hasMessage("people of campaign 1 is wrong");
    }

    private List<Fate> run(LogFormat format) throws IOException {
        return Folders.runClicksieve(
                folder, TrackerLogs.pipeline(format, "{files: logs}", redis), Folders.linesOfLogs(folder));
    }
}
