package dev.clicksieve.acceptance.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.acceptance.rig.Tripwire;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command {@code recount} on real files, stores and processes. */
class RecountCommandTest {
    private static final String DAYS = """
            name: model
            source: {files: logs}
            format: {type: csv, fields: [time, user, ad]}
            time: {field: time}
            blacklists: {bots: {field: user, file: bots.txt}}
            tables: {ad: {field: ad, file: ads.csv, key: id}}
            counts:
              spend: {by: [user], window: 1d, sum: ad.cpc}
            """;

    @TempDir
    Path folder;

    private Project project(String settings) {
        return new Project(folder)
                .pipeline(DAYS + settings)
                .write("bots.txt", "# none\n")
                .write("ads.csv", "id,cpc\n1,0.50\n");
    }

    /** Lines that all differ, so that no file looks like a copy of another. */
    private static String clicks(String day, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> day + "T10:00:00." + (100_000 + i) + "Z," + (i % 2 == 0 ? "ann" : "bot") + ",1\n")
                .collect(Collectors.joining());
    }

    private static Map<String, String> contentsOf(Project project) {
        try (Store store = PipelineFile.read(project.folder.resolve("p.yaml"), Map.of())
                .store()
                .open()) {
            return store.hashes().stream()
                    .collect(Collectors.toMap(
                            hash -> hash, hash -> store.entries(hash).toString()));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDayIsRestatedWithItsLinesAndADryRunOrARefusalChangesNothing(boolean inRedis) {
        Project project = project("output: {files: out}\n"
                        + (inRedis ? "store: " + SharedRedis.fresh().url() : ""))
                .write("logs/a", clicks("2024-01-29", 4) + clicks("2024-01-30", 4))
                .drain()
                .write("bots.txt", "bot\n");
        Map<String, String> before = contentsOf(project);
        Function<String, Project.Said> recount = options -> project.call(
                "recount",
                ("--from 2024-01-29 --to 2024-01-30 " + options).strip().split(" ", -1));

        Project.Said dry = recount.apply("--dry-run");
        assertThat(dry.lines())
                .containsSubsequence(
                        "2024-01-29T00:00:00Z bot before 2 1.00",
                        "after -",
                        "total before 4 2.00",
                        "after 2 1.00",
                        "1 row changes.");
        assertThat(recount.apply(""))
                .extracting(Project.Said::status, Project.Said::out)
                .containsExactly(2, dry.out());
        assertThat(recount.apply("--yes --output " + project.path("out")).err()).contains("is not an empty folder");
        assertThat(project.call("recount", "--from", "2024-01-29T10:00", "--yes")
                        .err())
                .contains("--from 2024-01-29T00:00:00Z");
        assertThat(contentsOf(project)).isEqualTo(before);

        assertThat(recount.apply("--yes --output " + project.path("restated/out"))
                        .succeeded()
                        .out())
                .isEqualTo(dry.out());

        assertThat(project.rows("spend"))
                .containsExactly(
                        "2024-01-29T00:00:00Z,ann,2,1.00",
                        "2024-01-30T00:00:00Z,ann,2,1.00",
                        "2024-01-30T00:00:00Z,bot,2,1.00");
        assertThat(project.output("clicks")).hasSize(8);
        Project restated = new Project(folder.resolve("restated"));
        assertThat(List.of(restated.output("clicks"), restated.output("blocked")))
                .allMatch(lines -> lines.size() == 2 && lines.get(0).contains("2024-01-29"));
        assertThat(folder.resolve("restated/out").toFile().list()).containsExactlyInAnyOrder("clicks", "blocked");
        assertThat(project.call("status").lines()).contains("count spend clicks 4 -> 2, sum 2.00 -> 1.00");
    }

    @Test
    void aTableThatHasChangedMustBeAcceptedAndOneThatWasOnlySavedAgainNeedNot() {
        Project project =
                project("").write("logs/a", clicks("2024-01-29", 1)).drain().write("ads.csv", "id,cpc\n1,0.70\n");
        project.write("logs/b", clicks("2024-01-30", 1)).drain().write("ads.csv", "id,cpc\n1,0.70\n");

        assertThat(project.call("recount", "--from", "2024-01-30", "--yes").lines())
                .contains("0 rows change.");
        assertThat(project.call("recount", "--yes").err()).contains("table ad has changed", "--accept ad");
        assertThat(project.call("recount", "--yes", "--accept", "ad", "--format", "json")
                        .succeeded()
                        .out())
                .contains(
                        "\"key\":{\"user\":\"ann\"},\"before\":{\"clicks\":1,\"sum\":\"0.50\"},\"after\":{\"clicks\":1,\"sum\":\"0.70\"}");
        assertThat(project.call("recount", "--yes").lines()).contains("0 rows change.");
    }

    @Test
    void onlyTheLinesThatRunsHaveReadAreRecountedWhereverTheyAreNow() throws IOException {
        String repeated = clicks("2024-01-26", 100);
        Project project = project("")
                .write("logs/app.log", clicks("2024-01-25", 100))
                .write("logs/first", repeated)
                .write(
                        "logs/holes",
                        "\0".repeat(100) + clicks("2024-01-27", 50) + "2024-01-27,a" + "\0".repeat(20)
                                + "n,1\n2024-01-27,ann,1")
                .drain()
                .write("logs/longer", repeated + clicks("2024-01-28", 10))
                .write("logs/copy", clicks("2024-01-25", 100))
                .drain();
        Ledger ledger = project.ledger();
        List<String> rows = project.rows("spend");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("logs/app.log.1.gz")))) {
            out.write((clicks("2024-01-25", 100) + clicks("2024-01-29", 6)).getBytes(UTF_8));
        }
        project.delete("logs/app.log")
                .delete("logs/copy")
                .write("logs/app.log", clicks("2024-01-30", 4))
                .append("logs/holes", "\n2024-01-27,ann,1\n");

        assertThat(project.call("recount", "--yes").lines()).contains("0 rows change.");

        assertThat(List.of(project.ledger(), project.rows("spend"))).containsExactly(ledger, rows);
        assertThat(project.drain().ledger().read()).isEqualTo(ledger.read() + 11);
        assertThat(project.delete("logs/holes")
                        .call("recount", "--from", "2024-01-27", "--yes")
                        .err())
                .contains("needs: logs/holes (clicks from 2024-01-27");
        project.call("recount", "--from", "2024-01-28", "--yes").succeeded();
    }

    @Test
    void besideALiveJobAnOpenWindowNeedsTheSameFileAndReadersSeeAllOldOrAllNew() {
        String today = LocalDate.now(ZoneOffset.UTC).toString();
        Project project = project("  users: {by: [user]}\nlimits: {most: {by: [user], max: 1000000, per: 30d}}\nstore: "
                        + SharedRedis.fresh().url())
                .write("logs/a", clicks("2024-01-29", 2) + clicks("2024-01-30", 2) + clicks(today, 2));
        try (Child run = Installed.start(project, "run", "p.yaml")) {
            project.untilRead(6);
            project.edit("max: 1000000", "max: 2000000");
            assertThat(project.call("recount", "--yes").err()).contains("still open", "another version of limit most");
            project.call("recount", "--dry-run").succeeded();
            project.edit("max: 2000000", "max: 1000000").write("bots.txt", "bot\n");
            assertThat(project.call("reset", "--count", "users", "--yes").err())
                    .contains("is running with count users");

            long sent = 0;
            Set<Long> rowsOfTheBot = new HashSet<>();
            try (Child recount = Installed.start(project, "recount", "p.yaml", "--yes")) {
                for (; recount.handle().isAlive(); sent++) {
                    project.append("logs/a", today + ",ann,1\n");
                    rowsOfTheBot.add((long)
                            project.results(results -> results.rows("spend", Selection.ALL.where("user", "bot")))
                                    .size());
                }
                assertThat(recount.succeeds().out()).contains("4 rows change.");
            }
            project.untilRead(6 + sent);

            assertThat(rowsOfTheBot).containsExactlyInAnyOrder(3L, 0L);
            assertThat(project.rows("users")).containsExactly("ann," + (3 + sent));
            assertThat(run.signal("TERM").succeeds().err()).doesNotContain("trying again");
        }
    }

    @Test
    void aKillOrALostReplyAtTheSwapLeavesOneWholeStateAndASecondRecountIsRefused() throws IOException {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder);
                Tripwire wire = new Tripwire(redis.port())) {
            Project project = project("store: " + wire.url())
                    .write("logs/a", clicks("2024-01-29", 2))
                    .drain()
                    .write("bots.txt", "bot\n");
            Map<String, String> before = contentsOf(project);

            try (Child recount =
                    Installed.start(project, "recount", "p.yaml", "--yes").says("Recounting")) {
                CompletableFuture<Project.Said> second =
                        CompletableFuture.supplyAsync(() -> project.call("recount", "--yes"));
                wire.breakAt(Tripwire.Step.BEFORE_SWAP, () -> {
                    second.join();
                    recount.close();
                });
                assertThat(second.join().err()).contains("another recount of pipeline model is running");
            }
            assertThat(contentsOf(project)).containsAllEntriesOf(before).containsKey("recount");
            assertThat(contentsOf(project.drain()).keySet()).isEqualTo(before.keySet());

            try (Child recount = Installed.start(project, "recount", "p.yaml", "--yes")) {
                wire.breakAt(Tripwire.Step.AFTER_SWAP, () -> {});
                recount.succeeds();
            }
            assertThat(project.rows("spend")).containsExactly("2024-01-29T00:00:00Z,ann,1,0.50");
        }
    }

    @Test
    void linesThatTheStoreHasLostStayPartialUntilTheirLogIsBack() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = project("output: {files: out}\nstore: " + redis.url())
                    .write("logs/a", clicks("2024-01-29", 100))
                    .drain();
            redis.ask("SAVE");
            project.write("logs/b", "2024-01-29,cat,1\n" + clicks("2024-01-30", 100))
                    .drain()
                    .move("logs/b", "away/from/logs/b");
            redis.restart();
            project.call("run", "--drain", "--skip-gap").succeeded();
            assertThat(project.call("show", "spend").err()).contains("partial");
            assertThat(project.call("recount", "--yes").err()).contains("a gap that a run went past");

            project.move("away/from/logs/b", "logs/b")
                    .drain()
                    .call("recount", "--yes")
                    .succeeded();

            assertThat(project.call("show", "spend"))
                    .extracting(Project.Said::err, said -> said.lines().size())
                    .containsExactly("", 6);
        }
    }

    @Test
    void aStoreThatFillsUpEndsTheRecountAndNotTheLiveJob() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = project("store: " + redis.url()).write("logs/a", clicks("2024-01-29", 200_000));
            try (Child run = Installed.start(project, "run", "p.yaml")) {
                project.untilRead(200_000);
                long used =
                        Long.parseLong(redis.ask("INFO", "memory").replaceFirst("(?s).*?used_memory:(\\d+).*", "$1"));
                redis.ask("CONFIG", "SET", "maxmemory", String.valueOf(used + 2_000_000));

                Project.Said said = project.edit("counts:\n", "counts:\n  large: {by: [time]}\n")
                        .call("recount", "--count", "large", "--yes");

                assertThat(said.err()).contains("is out of memory, so the recount has ended");
                assertThat(redis.ask("KEYS", "*recount*")).isEmpty();
                project.append("logs/a", "2024-01-30,ann,1\n").untilRead(200_001);
                run.signal("TERM").succeeds();
            }
        }
    }

    @Test
    void theSpoolIsRecountedWithItsTimesOfArrivalWhileTheJobListens() throws IOException {
        int port = Rig.freePort();
        Project project = project("")
                .edit("files: logs", "listen: " + port)
                .edit("time: {field: time}\n", "")
                .edit("window: 1d", "window: 1s");
        try (Child run = Installed.start(project, "run", "p.yaml");
                Socket sender = Rig.connect(port)) {
            sender.getOutputStream().write(clicks("any", 4).getBytes(UTF_8));
            project.untilRead(4);
            List<String> ofAnn = project.rows("spend", "--where", "user=ann");

            project.write("bots.txt", "bot\n").call("recount", "--yes").succeeded();

            assertThat(project.rows("spend")).isNotEmpty().isEqualTo(ofAnn);
            run.signal("TERM").succeeds();
        }
    }

    @Test
    void aDayOfATotalBudgetIsRecountedBesideTheJobAfterEarlierLogsWereDeleted() {
        Project project = project("limits: {total: {by: [ad], sum: ad.cpc, max: 3.50, per: ever}}\nstore: "
                        + SharedRedis.fresh().url())
                .write("logs/a", clicks("2024-01-29", 4))
                .write(
                        "logs/b",
                        IntStream.range(0, 6)
                                .mapToObj(i -> "2024-01-30T10:00:00Z," + (i == 1 ? "bot" : "user" + i) + ",1\n")
                                .collect(Collectors.joining()));
        try (Child run = Installed.start(project, "run", "p.yaml")) {
            project.untilRead(10);
            project.delete("logs/a").write("bots.txt", "bot\n");

            assertThat(project.call("recount", "--from", "2024-01-30", "--to", "2024-01-31", "--yes")
                            .lines())
                    .containsSubsequence("total before 3 1.50", "after 2 1.00", "1 row changes.");

            project.append("logs/b", "2024-01-31T10:00:00Z,cat,1\n2024-01-31T10:00:01Z,dan,1\n")
                    .untilRead(12);
            assertThat(project.rows("spend", "--from", "2024-01-31"))
                    .containsExactly("2024-01-31T00:00:00Z,cat,1,0.50");
            run.signal("TERM").succeeds();
        }
    }
}
