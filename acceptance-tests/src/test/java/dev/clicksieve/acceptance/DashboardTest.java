package dev.clicksieve.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.acceptance.rig.Child;
import dev.clicksieve.acceptance.rig.RedisProcess;
import dev.clicksieve.acceptance.rig.Rig;
import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

class DashboardTest {
    private static final Pipeline WORDS = Pipeline.named("words", Formats.words("word"))
            .count(Count.of("words", "word"))
            .build();

    @TempDir
    Path folder;

    private static Dashboard serve(Store.Provider store, int port, String token) {
        return new Dashboard(
                Job.of(WORDS, store),
                InetSocketAddress.createUnresolved(Rig.LOOPBACK, port),
                token,
                () -> WORDS.headlessLayout());
    }

    private static ChromeDriver browser() {
        Optional<Path> chromium =
                Rig.onPath("chromium").or(() -> Rig.onPath("chromium-browser")).or(() -> Rig.onPath("google-chrome"));
        Assumptions.assumeTrue(
                chromium.isPresent() && Rig.onPath("chromedriver").isPresent(),
                "this test needs chromium and chromedriver on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow().toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Rig.onPath("chromedriver").orElseThrow().toFile())
                        .build(),
                options);
    }

    @Test
    void thePageFollowsTheCountsTheStoreAndTheJobAndShowsMarkupAsText() {
        ChromeDriver page = browser();
        BiConsumer<String, String> sees = (id, text) -> Rig.until(
                id + " shows " + text,
                () -> page.findElement(By.id(id)).getText().contains(text));
        int port = Rig.freePort();
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            String pipeline =
                    "name: page\nsource: {files: log}\nformat: {type: csv, fields: [word, n]}\ncounts: {words: {by: [word], window: 1m}}\nstore: "
                            + redis.url();
            Project project = new Project(folder)
                    .pipeline(pipeline)
                    .write("page.yaml", pipeline + "\ndashboard: " + port)
                    .write("log", "");
            try (Child server = project.start("dashboard", "page.yaml").says("Dashboard")) {
                page.get("http://127.0.0.1:" + port);
                sees.accept("state", "Not started yet");
                try (Child run = project.start("run", "p.yaml")) {
                    project.append("log", "<img src=x>,1\n广东,1\n<img src=y>\n");
                    sees.accept("counts", "<img src=x>");
                    sees.accept("rejects", "<img src=y>");
                    project.append("log", "广东,1\n".repeat(1233));
                    sees.accept("counts", "广东\n1,234");
                    page.findElement(By.id("line")).sendKeys("<img src=z>,1\n");
                    sees.accept("steps", "word=\"<img src=z>\"");
                    assertThat(page.findElements(By.tagName("img"))).isEmpty();

                    redis.close();
                    sees.accept("state", "Store down");
                    redis.restart();
                    sees.accept("state", "Live");
                }
                sees.accept("state", "Job stopped");
            }
            sees.accept("state", "lost its server");
        } finally {
            page.quit();
        }
    }

    @Test
    void theApiMetricsAndHealthAnswerWithinTheirCaps() {
        MemoryStore store = new MemoryStore();
        TestDriver.of(Job.of(WORDS, store), Instant.now())
                .send(IntStream.range(0, 10_002)
                        .mapToObj(i -> "secret" + i % 10_001)
                        .toArray(String[]::new));
        try (Dashboard dashboard = serve(store, 0, "")) {
            String url = dashboard.url();
            assertThat(Web.get(url + "api/counts/words?top=1").body())
                    .isEqualTo("[{\"key\":{\"word\":\"secret0\"},\"clicks\":2}]");
            assertThat(Web.get(url + "metrics").body())
                    .contains("clicksieve_counted_total{pipeline=\"words\"} 10002\n")
                    .doesNotContain("secret");
            assertThat(Stream.of(
                                    "health",
                                    "api/counts/words",
                                    "api/counts/words?last=1h",
                                    "api/counts/none",
                                    "../pom.xml")
                            .map(path -> Web.get(url + path).statusCode()))
                    .containsExactly(200, 422, 400, 404, 404);
            assertThat(List.of(
                            Web.post(url + "api/explain", "x".repeat(70_000)).statusCode(),
                            Web.post(url + "api/overview", "").statusCode()))
                    .containsExactly(413, 405);
        }
    }

    @Test
    void aForeignHostOrAMissingTokenIsRefused() throws IOException {
        int port = Rig.freePort();
        try (Dashboard dashboard = serve(new MemoryStore(), port, "");
                Socket socket = Rig.connect(port)) {
            socket.getOutputStream()
                    .write("GET /api/overview HTTP/1.1\r\nHost: 127.0.0.1.example\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
            assertThatThrownBy(() -> serve(new MemoryStore(), port, ""))
                    .hasMessage("cannot serve the dashboard on 127.0.0.1:" + port + ": Address already in use");
        }
        try (Dashboard dashboard = serve(new MemoryStore(), 0, "open")) {
            String cookie = Web.get(dashboard.url() + "?token=open")
                    .headers()
                    .firstValue("Set-Cookie")
                    .orElseThrow()
                    .split(";", 2)[0];
            assertThat(Stream.of(
                                    "Cookie:" + cookie,
                                    "Authorization:Bearer open",
                                    "Authorization:Bearer shut",
                                    "Accept:*/*")
                            .map(header -> Web.send(
                                            dashboard.url() + "metrics",
                                            request -> request.headers(header.split(":", 2)))
                                    .statusCode()))
                    .containsExactly(200, 200, 401, 401);
        }
    }

    @Test
    void fiftyViewersAskTheStoreNoMoreOftenThanOne() {
        SharedRedis redis = SharedRedis.fresh();
        Store.Provider store = new RedisAddress(redis.url(), "words");
        TestDriver.of(Job.of(WORDS, store), Instant.now()).send("a");
        redis.ask("CONFIG", "RESETSTAT");
        try (Dashboard dashboard = serve(store, 0, "")) {
            Instant start = Instant.now();
            assertThat(IntStream.range(0, 200)
                            .parallel()
                            .mapToObj(viewer ->
                                    Web.get(dashboard.url() + "api/overview").statusCode()))
                    .containsOnly(200);
            long readings = 1 + Duration.between(start, Instant.now()).toMillis() / 800;
            assertThat(Long.parseLong(
                            redis.ask("INFO", "commandstats").replaceFirst("(?s).*hscan:calls=(\\d+).*", "$1")))
                    .isBetween(1L, readings);
        }
    }
}
