package dev.clicksieve.acceptance.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.acceptance.rig.Release;
import dev.clicksieve.acceptance.rig.SpoolWatchingSender;
import dev.clicksieve.acceptance.rig.Tripwire;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What an earlier release has stored goes on under today's code, to the same result as one unbroken run. */
class UpgradeTest {
    private static final int UPGRADE_AT = 6000;

    /**
     * No price is unreadable before the upgrade, and no late click reaches back to before it, as 0.1.0 judged those
     * otherwise.
     */
    private static final List<String> LINES = IntStream.range(0, 12_000)
            .mapToObj(id -> {
                String line = Model.line(id, new Random(31L * id * id + id));
                return id >= UPGRADE_AT + 2000
                        ? line
                        : line.replace("free", "0.50").replaceFirst(",\\d{10},", "," + (1_700_000_000 + id / 8) + ",");
            })
            .toList();

    private static final String PEOPLE = "  people: {distinct: id}\n  kept: {window: 1h, keep: 9000w}\n";

    @TempDir
    Path folder;

    private Release release = Release.FIRST;

    private static String text(int from, int to) {
        return String.join("\n", LINES.subList(from, to)) + "\n";
    }

    /** One list and one table are kept in the store, and put there by the release. */
    private Project withStoredReferences(String settings) {
        Project project = Model.project(folder, PEOPLE + "output: {files: out}\nbatch: {interval: 50ms}\n" + settings)
                .edit("file: bots.txt, ", "")
                .edit("file: ads.csv, ", "");
        release.start(project, "blacklist", "add", "p.yaml", "bots", "bot0", "BOT1", "bot2", "bot3", "spare")
                .succeeds();
        release.start(project, "table", "load", "p.yaml", "ad", "ads.csv").succeeds();
        return project;
    }

    private Project countedByTheRelease(String store) {
        Project project =
                withStoredReferences("source: {files: logs/app.log}\n" + store).write("logs/app.log", text(0, 2000));
        release.start(project, "run", "p.yaml", "--drain").succeeds();
        project.append("logs/app.log", text(2000, 3000))
                .move("logs/app.log", "logs/app.log.1")
                .write("logs/app.log", text(3000, UPGRADE_AT));
        release.start(project, "run", "p.yaml", "--drain").succeeds();
        return project;
    }

    private void requireEqualToOneUnbrokenRun(Project project) {
        new Model(LINES).requireEqual(project);
        Project unbroken = Model.project(folder.resolve("unbroken"), PEOPLE + "source: {files: log}")
                .write("log", text(0, LINES.size()))
                .drain();
        for (String count : List.of("people", "kept")) {
            assertThat(project.rows(count)).isNotEmpty().isEqualTo(unbroken.rows(count));
        }
        // The first release kept only the latest ban of each value.
        assertThat(bannedSpans(project)).isNotEmpty().isSubsetOf(bannedSpans(unbroken));
        assertThat(project.notices()).doesNotContain("logs/", "does not end with");
    }

    private static void requireDuckDbToRead(String format, Project project) throws SQLException {
        Ledger ledger = project.ledger();
        Map<String, Long> lines =
                Map.of("clicks", ledger.counted(), "blocked", ledger.allBlocked(), "rejected", ledger.allRejected());
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                Statement query = duckDb.createStatement()) {
            for (String kind : lines.keySet()) {
                ResultSet rows = query.executeQuery(
                        "SELECT count(*) FROM (SELECT DISTINCT * FROM read_%s('%s/*', union_by_name = true))"
                                .formatted(format, project.path("out/" + kind)));
                assertThat(rows.next() ? rows.getLong(1) : 0).as(kind).isEqualTo(lines.get(kind));
            }
        }
    }

    private static List<String> bannedSpans(Project project) {
        return project.call("blacklist list", "spam").lines().stream()
                .skip(1)
                .map(ban -> ban.replaceFirst(" \\S+", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"FIRST, true", "FIRST, false", "SECOND, true", "SECOND, false"})
    void aStoreAndAnOutputFolderAreReadAsTheyAreAndThenGoOn(Release earlier, boolean inRedis) throws SQLException {
        release = earlier;
        Project project =
                countedByTheRelease(inRedis ? "store: " + SharedRedis.fresh().url() : "");

        new Model(LINES.subList(0, UPGRADE_AT)).requireEqual(project);
        assertThat(project.call("show", "trend").succeeded().out())
                .isEqualTo(release.start(project, "show", "p.yaml", "trend")
                        .succeeds()
                        .out());
        assertThat(project.results(Results::latestClick).truncatedTo(ChronoUnit.MINUTES))
                .isEqualTo(project.results(results -> results.rows("trend")).stream()
                        .map(row -> row.window().orElseThrow().toInstant())
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
        assertThat(project.call("status").lines())
                .contains("read 6,000")
                .anyMatch(line -> line.startsWith("list bots 5 entries"));

        project.append("logs/app.log", text(UPGRADE_AT, 8000))
                .move("logs/app.log.1", "logs/app.log.3")
                .move("logs/app.log", "logs/app.log.2");
        project.write("logs/app.log.1", text(8000, 9000)).write("logs/app.log", text(9000, LINES.size()));
        project.call("blacklist remove", "bots", "spare").succeeded();

        requireEqualToOneUnbrokenRun(project.drain());
        requireDuckDbToRead("json", project);
        assertThat(release.start(project, "status", "p.yaml")
                        .says("has format 3")
                        .exitStatus())
                .isEqualTo(1);
    }

    @Test
    void linesOfTheFirstReleaseAreRecountedOnlyIfTheSourceHoldsThemAll() {
        Project project = countedByTheRelease("");
        String[] options = {
            "--count",
            "trend",
            "--from",
            "2023-11-14T22:20",
            "--to",
            "2023-11-14T22:21",
            "--yes",
            "--accept",
            "ad",
            "--accept",
            "team"
        };
        assertThat(project.call("recount", options).err()).contains("cannot prove", "run the pipeline once");

        project.drain().move("logs/app.log.1", "away/saved");
        assertThat(project.call("recount", options).err())
                .contains("cannot prove", "0.1.0", "no longer holds logs/app.log.1");
        project.move("away/saved", "logs/app.log.1");
        assertThat(project.call("recount", "--yes").err()).contains("--accept ad --accept team");
        assertThat(project.call("recount", options).lines()).contains("0 rows change.");

        assertThat(project.delete("logs/app.log.1").call("recount", options).err())
                .as("the recount has recorded the times of each log")
                .contains("logs/app.log.1 (clicks from 2023-11-14T22:13:20Z");
        new Model(LINES.subList(0, UPGRADE_AT)).requireEqual(project);
    }

    @ParameterizedTest
    @EnumSource
    void aSpoolGoesOnWithTheLinesThatWaitInIt(Release earlier) throws IOException {
        release = earlier;
        int port = Rig.freePort();
        Project project = withStoredReferences("source: {listen: " + port + "}")
                .edit("interval: 50ms", "interval: 50ms, max-rate: 1000");
        try (Child run = release.start(project, "run", "p.yaml").says("Running");
                SpoolWatchingSender sender =
                        new SpoolWatchingSender(port, folder.resolve(".clicksieve/model/spool"), () -> run)) {
            sender.send(LINES.subList(0, UPGRADE_AT));
            project.untilRead(1);
        }
        assertThat(project.ledger().read()).isLessThan(UPGRADE_AT);

        try (Child run = Installed.start(project.edit(", max-rate: 1000", ""), "run", "p.yaml");
                Socket sender = Rig.connect(port)) {
            sender.getOutputStream().write(text(UPGRADE_AT, LINES.size()).getBytes(UTF_8));
            project.untilRead(LINES.size());
            run.signal("TERM").succeeds();
        }
        requireEqualToOneUnbrokenRun(project);
    }

    @Test
    void parquetThatHasBeenPublishedOrStillWaitsIsReadBesideNewFiles() throws IOException, SQLException {
        release = Release.SECOND;
        Project project = Model.project(folder, "source: {files: log}\noutput: {files: out, format: parquet, roll: 1h}")
                .write("log", text(0, 2000));
        release.start(project, "run", "p.yaml", "--drain").succeeds();
        try (Child run = release.start(project.append("log", text(2000, 4000)), "run", "p.yaml")) {
            project.untilRead(4000);
        }

        Ledger ledger = project.append("log", text(4000, UPGRADE_AT)).drain().ledger();

        try (SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", Rig.LOOPBACK)
                .getOrCreate()) {
            assertThat(Stream.of("clicks", "blocked", "rejected"))
                    .map(kind -> spark.read().option("mergeSchema", true).parquet(project.path("out/" + kind)))
                    .map(lines -> lines.distinct().count())
                    .containsExactly(ledger.counted(), ledger.allBlocked(), ledger.allRejected());
        }
        requireDuckDbToRead("parquet", project);
    }

    @Test
    void aKillDuringTheMigrationLeavesAStoreThatEitherReleaseGoesOnWith() throws IOException {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder);
                Tripwire wire = new Tripwire(redis.port())) {
            Project project = countedByTheRelease("store: " + wire.url());
            try (Child run = Installed.start(project, "run", "p.yaml")) {
                wire.breakAt(Tripwire.Step.MIGRATING, run::close);
            }
            assertThat(List.of(
                            redis.ask("HGET", "clicksieve:{model}:head", "format"),
                            redis.ask("EXISTS", "clicksieve:{model}:inventory")))
                    .containsOnly("1");
            release.start(project, "run", "p.yaml", "--drain").succeeds();

            requireEqualToOneUnbrokenRun(project.append("logs/app.log", text(UPGRADE_AT, LINES.size()))
                    .drain());
        }
    }

    @Test
    void outputOfTheFirstReleaseIsNeverWithdrawnOnTrust() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = countedByTheRelease("store: " + redis.url());
            redis.ask("SAVE");
            release.start(project.append("logs/app.log", text(UPGRADE_AT, 7000)), "run", "p.yaml", "--drain")
                    .succeeds();
            int published = project.output("clicks").size();
            redis.restart();

            assertThat(project.call("run", "--drain").err())
                    .contains("does not say which lines it came from", "--skip-gap");
            assertThat(project.output("clicks")).hasSize(published);
        }
    }

    @Test
    void aStoreThatGoesBackToBeforeTheUpgradeGoesOnAndIsRecounted() {
        release = Release.SECOND;
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = countedByTheRelease("store: " + redis.url());
            redis.ask("SAVE");
            project.append("logs/app.log", text(UPGRADE_AT, 8000)).drain();
            redis.restart();
            project.append("logs/app.log", text(8000, LINES.size())).drain();

            assertThat(project.call("recount", "--yes").lines()).contains("0 rows change.");
            requireEqualToOneUnbrokenRun(project);
        }
    }
}
