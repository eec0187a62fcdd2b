package dev.clicksieve.acceptance.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.acceptance.systems.RedisDeploymentTest;
import dev.clicksieve.adapters.socket.SocketSource;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import io.vavr.control.Try;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** What the page says about a real run and its store, through their faults, in a real browser. */
class PageStatesTest {
    private static final String WORDS = "#count-words";

    @RegisterExtension
    static final Browser page = new Browser();

    @TempDir
    Path folder;

    private final int port = Rig.freePort();
    private final String url = "http://127.0.0.1:" + port + "/";

    private Project project(String... settings) {
        return new Project(folder)
                .pipeline("""
                name: page
                source: {files: log}
                format: {type: csv, fields: [word, n]}
                counts: {words: {by: [word]}}
                dashboard: %d
                """.formatted(port) + String.join("\n", settings))
                .write("log", "");
    }

    /** Serves the page alone, from the file that the run has too. */
    private Child serve(Project project) {
        Child server = Installed.start(project, "dashboard", "p.yaml").says("Dashboard");
        page.open(url);
        return server;
    }

    @Test
    void thePageFollowsARunThroughTheFaultsOfItsRedis() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = project("store: " + redis.url());
            try (Child server = serve(project)) {
                page.seesState("Not started yet");
                try (Child run = Installed.start(project, "run", "p.yaml")) {
                    page.seesState("Starting");
                    project.append("log", "广东,1\n".repeat(1234));
                    page.sees(WORDS, "广东 1,234").seesState("Live");

                    redis.ask("CONFIG", "SET", "min-replicas-to-write", "1");
                    page.seesState("Store refuses writes", "NOREPLICAS");
                    redis.ask("CONFIG", "SET", "min-replicas-to-write", "0");
                    project.append("log", "after-the-refusal,1\n");
                    page.sees(WORDS, "after-the-refusal");

                    redis.process().signal("STOP");
                    page.seesState("Store down", "numbers as of");
                    redis.process().signal("CONT");
                    project.append("log", "after-the-stall,1\n");
                    page.sees(WORDS, "after-the-stall");

                    run.signal("TERM").succeeds();
                    page.seesState("Job stopped", "ended");
                    redis.ask("CONFIG", "SET", "min-replicas-to-write", "1");
                    page.sees("#notices", "no run can start", "NOREPLICAS");
                    redis.ask("CONFIG", "SET", "min-replicas-to-write", "0");
                }
                try (Child run = Installed.start(project.edit("files: log", "files: nowhere"), "run", "p.yaml")) {
                    assertThat(run.exitStatus()).isEqualTo(1);
                    page.seesState("Failed", "nowhere");
                }
            }
            page.seesState("Failed", "lost its server too");
        }
    }

    @Test
    void thePageOfARunShowsWhyItFailsAndALonePageTakesItsPlace() {
        SharedRedis redis = SharedRedis.fresh();
        Project project = project("store: " + redis.url())
                .edit("by: [word]", "by: [word], publish: {key: screen}")
                .append("log", "a,1\n");
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running");
                Child server = serve(project).says("another process of this pipeline serves it")) {
            page.sees(WORDS, "a 1");
            redis.ask("SET", "screen", "text");
            project.append("log", "a,1\n");

            page.seesState("Failed", "the key screen");
            assertThat(run.exitStatus()).isEqualTo(1);
            redis.ask("SET", "clicksieve:{page}:count:words", "text");
            page.seesState("Store cannot be read", "is not a hash");
        }
    }

    @Test
    void aLonePageFollowsTheJobToItsNewFileAndSeesItKilledWhileRedisRefuses() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project =
                    project("store: " + redis.url()).append("log", "a,1\n").drain();
            try (Child server = serve(project)) {
                page.sees(WORDS, "a 1");
                project.edit("counts: {", "counts: {numbers: {by: [n]}, ").append("log", "b,77\n");
                try (Child run = Installed.start(project, "run", "p.yaml")) {
                    page.sees("#count-numbers", "77 1").seesState("Live");
                    assertThat(page.text("#notices")).doesNotContain("another version");

                    redis.ask("CONFIG", "SET", "min-replicas-to-write", "1");
                    page.seesState("Store refuses writes", "NOREPLICAS");
                }
                page.seesState("Job stopped", "its process has ended, and the store refuses writes", "NOREPLICAS");
            }
        }
    }

    @Test
    void aJobWhoseCommitsAreFarApartIsLive() {
        Project project = project("batch: {interval: 7s}").append("log", "a,1\n");
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
            page.open(url).sees(WORDS, "a 1");
            project.append("log", "a,1\n");
            do {
                assertThat(page.text("#state")).isEqualTo("Live");
                Rig.pause(Duration.ofMillis(200));
            } while (!page.text(WORDS).contains("a 2"));
        }
    }

    @Test
    void rejectsHoldStillWhileInUseAndThePageCountsTheSenders() throws IOException {
        int listening = Rig.freePort();
        Project project = project().edit("files: log", "listen: " + listening);
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
            page.open(url).seesState("No sender", "no sender has been connected for");
            try (Socket sender = Rig.connect(listening)) {
                sender.getOutputStream().write("first\n".getBytes(UTF_8));
                page.sees("#detail", "1 sender is connected").sees("#rejects", "first");
                page.run("getSelection().selectAllChildren(document.querySelector('.reject code'))");
                sender.getOutputStream().write("second\n".getBytes(UTF_8));

                page.sees("#totals", "REJECTED 2").sees("#rejects-note", "held still");
                assertThat(page.texts(".reject code")).containsExactly("first");
                assertThat(page.run("return getSelection().toString()")).isEqualTo("first");
                page.run("getSelection().removeAllRanges()");
                page.seesAll(".reject code", List.of("second", "first"));
            }
            page.seesState("No sender", "the last line came", "no sender has been connected for");
        }
        page.seesState("This page has lost its server", "numbers as of");
    }

    @Test
    void thePageAsksForAWrongOrExpiredTokenAndNoticesThatItsSqliteFileHasGone() {
        Project project = project()
                .edit("dashboard: " + port, "dashboard: {listen: " + port + ", token: first-secret}")
                .append("log", "a,1\n")
                .drain();
        try (Child server = Installed.start(project, "dashboard", "p.yaml").says("Dashboard")) {
            page.open(url + "?token=wrong&range=all").seesState("Token needed").tabTo("#token");
            page.press("wrong too", Keys.ENTER).sees("#login-error", "not the token");
            page.press("first-secret ", Keys.ENTER).sees(WORDS, "a 1");
            assertThat(page.driver().getCurrentUrl()).isEqualTo(url + "?range=all");
        }
        try (Child server = Installed.start(project.edit("first-secret", "second-secret"), "dashboard", "p.yaml")) {
            page.seesState("Token needed")
                    .tabTo("#token")
                    .press("second-secret", Keys.ENTER)
                    .seesState("Job stopped");

            project.delete(".clicksieve/page/page.sqlite");

            page.seesState("Store has gone", "page.sqlite").sees(WORDS, "Nothing has been counted");
        }
    }

    @Test
    void thePageFollowsASentinelFailover() {
        try (RedisProcess primary = SharedRedis.ofOnesOwn(folder, "repl-diskless-sync-delay 0");
                RedisProcess replica = SharedRedis.ofOnesOwn(folder, "replicaof 127.0.0.1 " + primary.port());
                RedisProcess sentinel = RedisDeploymentTest.sentinelOf(folder, primary, replica)) {
            Project project = project("store: redis://127.0.0.1:" + sentinel.port() + "?sentinel=main")
                    .append("log", "before,1\n");
            try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
                page.open(url).sees(WORDS, "before 1");
                Rig.until(
                        "the Sentinel knows the replica",
                        () -> sentinel.ask("SENTINEL", "REPLICAS", "main").contains("master-link-status\nok"));
                sentinel.ask("SENTINEL", "SET", "main", "down-after-milliseconds", "600000");
                primary.close();
                page.seesState("Store down");

                sentinel.ask("SENTINEL", "SET", "main", "down-after-milliseconds", "500");
                project.append("log", "after,1\n");
                page.sees(WORDS, "before 1", "after 1").seesState("Live");
            }
        }
    }

    /** The command's spool holds 4 GiB, so this run is made from the library, with a small one. */
    @Test
    void aFullSpoolIsShownUntilTheJobHasCaughtUp() throws IOException {
        Project project = project();
        Job job = PipelineFile.read(folder.resolve("p.yaml"), Map.of())
                .job(sentence -> {})
                .withMaxRate(2000);
        InetSocketAddress address = InetSocketAddress.createUnresolved(Rig.LOOPBACK, Rig.freePort());
        try (Child server = serve(project);
                Source source = SocketSource.listening(
                        address,
                        folder.resolve("spool"),
                        new Reading(job.pipeline(), false, false, job.notices()),
                        new SocketSource.Caps(1, 1000, 0));
                BatchLoop<Reference> loop =
                        new BatchLoop<>(job, source, new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            Runnable work = () -> {
                LocalRun.step(loop);
                var unused = loop.heartbeat();
            };
            work.run();
            Socket sender = Rig.connect(address.getPort());
            CompletableFuture<?> sending = CompletableFuture.runAsync(() -> Try.withResources(() -> sender)
                    .of(open -> {
                        open.getOutputStream()
                                .write(("a," + "1".repeat(97) + "\n")
                                        .repeat(10_000)
                                        .getBytes(UTF_8));
                        return true;
                    })
                    .get());

            page.until(() -> {
                work.run();
                assertThat(page.text(".headline")).contains("Source down", "is full, so senders have to wait");
                assertThat(page.text("#notices")).contains("is full");
            });
            page.until(() -> {
                work.run();
                assertThat(page.text(WORDS)).contains("a 10,000");
                assertThat(page.text("#state")).isEqualTo("Live");
            });
            sending.join();
        }
    }
}
