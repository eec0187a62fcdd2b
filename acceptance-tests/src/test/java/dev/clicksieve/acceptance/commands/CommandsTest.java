package dev.clicksieve.acceptance.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private static final String SHOP = """
            name: shop
            source: {files: log.csv}
            format: csv
            time: {field: time, zone: Asia/Shanghai}
            only: {event: [click]}
            blacklists:
              trial: {field: user, values: [ann], mode: observe}
              staff: {field: user}
            tables:
              member: {field: user, key: id}
            counts:
              trend: {by: [member.tier], window: 1d, sum: price, distinct: user}
              users: {by: [user]}
            """;

    @TempDir
    Path folder;

    private Project shop(String lines) {
        Project project = new Project(folder)
                .pipeline(SHOP)
                .write("log.csv", "time,event,user,price\n" + lines)
                .write("members.csv", "id,tier\nann,gold\n");
        project.call("table load", "member", project.path("members.csv")).succeeded();
        return project;
    }

    @Test
    void wordsTypedIntoASenderThatStartsLaterArePrintedAndCounted() throws IOException {
        SharedRedis redis = SharedRedis.fresh();
        int port = Rig.freePort();
        Project project = new Project(folder)
                .pipeline(Files.readString(Project.ROOT.resolve("examples/words/pipeline.yaml"))
                                .replace("9999", "${PORT}")
                        + "store: " + redis.url());
        try (Child run = Installed.start(project, Map.of("PORT", String.valueOf(port)), "run", "p.yaml")
                        .says("waiting for the sender");
                ServerSocket sender = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                Socket caller = sender.accept()) {
            caller.getOutputStream().write("1 hadoop\n2 spark\n3 scala\n4 java\n".getBytes(UTF_8));
            Rig.until("the clicks are printed", () -> run.out().contains("java"));
            assertThat(Installed.start(project, Map.of("PORT", "1"), "reset", "p.yaml", "--yes")
                            .says("is running; stop it first")
                            .exitStatus())
                    .isEqualTo(1);

            run.signal("TERM").succeeds();

            assertThat(run.out()).isEqualTo("1 hadoop\n4 java\n");
            assertThat(run.err())
                    .endsWith("4 read: 2 counted, 0 skipped, 2 blocked, 0 rejected\n")
                    .doesNotContain("INFO", "WARN");
            assertThat(redis.ask("HGETALL", "clicksieve:{words}:count:words").lines())
                    .containsExactlyInAnyOrder("hadoop", "1", "java", "1");
        }
    }

    @Test
    void threeHundredMegabytesWithoutALineEndFitASmallHeap() throws IOException {
        int port = Rig.freePort();
        Project project = new Project(folder)
                .pipeline("{name: long, source: {listen: " + port + "}, format: {type: words, fields: [w]}}");
        try (Child run = Installed.start(project, "run", "p.yaml");
                Socket socket = Rig.connect(port);
                OutputStream file = Files.newOutputStream(folder.resolve("log"))) {
            for (OutputStream out : List.of(socket.getOutputStream(), file)) {
                for (int i = 0; i < 300; i++) {
                    out.write("x".repeat(1 << 20).getBytes(UTF_8));
                }
                out.write("\nnext\n".getBytes(UTF_8));
            }
            project.untilRead(2);
        }
        Installed.start(
                        project.pipeline("{name: long, source: {files: log}, format: {type: words, fields: [w]}}"),
                        "run",
                        "p.yaml",
                        "--drain",
                        "--new-source")
                .succeeds();

        assertThat(project.ledger())
                .isEqualTo(new Ledger(4, 2, 0, Map.of(), Map.of("too-long", 2L), Map.of(), Map.of(), Map.of()));
    }

    @Test
    void showAndStatusWorkBeforeTheFirstRunAndWriteNothing() {
        Project project = new Project(folder).pipeline(SHOP);
        assertThat(project.call("show", "trend", "--format", "json").lines()).containsExactly("[]");
        assertThat(project.call("status", "--format", "json").out())
                .startsWith(
                        "{\"read\":0,\"counted\":0,\"skipped\":0,\"blocked\":{},\"rejected\":{},\"waiting\":0,\"observed\":{}");
        assertThat(project.call("show", "none"))
                .isEqualTo(new Project.Said(
                        2, "", "clicksieve: the pipeline has no count named 'none'; it has trend, users\n"));
        assertThat(project.call("show", "users", "--last", "1h").status()).isEqualTo(2);
        assertThat(folder.resolve(".clicksieve")).doesNotExist();
    }

    @Test
    void resultsArePrintedForProgramsSpreadsheetsAndTerminals() {
        Project project = shop(
                "2017-11-07 9:30,click,ann,12.50\n2017-11-07,click,\"=SUM(1,2)\",\n2017-11-07,click,\u001B[2J,\n\nsoon,click,ann,1\n2017-11-07,click,@bob,1\n");
        project.call("blacklist add", "staff", "@bob", "--for", "1h", "--reason", "on call")
                .succeeded();
        project.drain();

        assertThat(project.call("show", "trend", "--format", "json").out())
                .endsWith(
                        "{\"window\":\"2017-11-07T00:00:00+08:00\",\"key\":{\"member.tier\":\"gold\"},\"clicks\":1,\"sum\":\"12.50\",\"distinct\":1}]\n");
        assertThat(project.call("show", "trend", "--total").lines())
                .startsWith("member.tier clicks sum of price distinct user (estimate)");
        assertThat(project.rows("users")).containsExactly("\\u001b[2J,1", "\"'=SUM(1,2)\",1", "ann,1");
        assertThat(project.call("rejects").out()).startsWith("log.csv:6: bad-time: time 'soon' is not");
        assertThat(project.call("status").lines())
                .contains("blocked by staff 1", "observed by trial 1")
                .anyMatch(line -> line.startsWith("table member 1 row changed"));
        assertThat(project.call("blacklist list", "staff").lines().get(1))
                .startsWith("@bob")
                .endsWith("on call");
        assertThat(project.call("blacklist add", "trial", "x").status()).isEqualTo(2);
    }

    @Test
    void checkAndExplainChangeNothing() {
        Project project = shop("2017-11-07,click,ann,2\n2017-11-07,view,ann,2\n");

        assertThat(project.call("check", project.path("log.csv"), "--format", "json")
                        .succeeded()
                        .out())
                .startsWith("{\"status\":{\"read\":2,\"counted\":1,\"skipped\":1,")
                .endsWith("\"users\":[{\"key\":{\"user\":\"ann\"},\"clicks\":1}]}}\n");
        assertThat(project.call("explain", "2017-11-07,click,ann,2").lines())
                .containsExactly(
                        "fields time=\"2017-11-07\" event=\"click\" user=\"ann\" price=\"2\"",
                        "only event passes",
                        "time 2017-11-07T00:00:00+08:00",
                        "blacklist trial matches entry 'ann', but only observes",
                        "blacklist staff passes",
                        "table member member.id=\"ann\" member.tier=\"gold\"",
                        "count trend +1 for {\"member.tier\":\"gold\"} in the window from 2017-11-07T00:00:00+08:00, sum +2",
                        "count users +1 for {\"user\":\"ann\"}",
                        "result counted");
        assertThat(project.call("status").out()).startsWith("shop: never run");
    }

    @Test
    void aLogOfWhichNothingCanBeReadFailsWithTheCommonestReason() {
        Project project = shop("03/04/2024,click,ann,1\n");
        for (Project.Said said :
                List.of(project.call("check", project.path("log.csv")), project.call("run", "--drain"))) {
            assertThat(said.status()).isEqualTo(1);
            assertThat(said.err())
                    .contains("WARNING: 1 of 1 lines were rejected, most as bad-time", "log.csv:2", "set time.pattern");
        }
    }

    @Test
    void aHeaderThatLacksAFieldStopsTheRunBeforeTheFileIsCounted() {
        Project project = shop("").write("log.csv", "time,event,usr,price\n2017-11-07,click,ann,2\n");
        Project.Said said = project.call("run", "--drain");

        assertThat(said.status()).isEqualTo(1);
        assertThat(said.err())
                .endsWith("clicksieve: log.csv has no column 'user'; line 1 has time, event, usr, price\n");
        assertThat(project.ledger().read()).isZero();
    }
}
