package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private static final int VIEWERS = 50;
    private static final Pipeline WORDS = Pipeline.named("words", Formats.words("word"))
            .count(Count.of("words", "word"))
            .build();

    private static Dashboard serve(Store.Provider store, int port, String token) {
        return Served.at(Job.of(WORDS, store), port, token);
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
                                    "api/counts/words?wher=word=secret0",
                                    "api/counts/words?where=none=x",
                                    "api/overview?top=1",
                                    "api/counts/none",
                                    "../pom.xml")
                            .map(path -> Web.get(url + path).statusCode()))
                    .containsExactly(200, 422, 400, 400, 400, 400, 404, 404);
            assertThat(Web.get(url + "api/counts/words?where=word=secret7&sort=clicks")
                            .body())
                    .isEqualTo("[{\"key\":{\"word\":\"secret7\"},\"clicks\":1}]");
            assertThat(Web.get(url + "api/counts/words?by=word&having=clicks%3E1&ascending&format=csv")
                            .body())
                    .isEqualTo("word,clicks\nsecret0,2\n");
            assertThat(Web.get(url + "api/counts/words?format=csv").body()).hasLineCount(10_002);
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
            Job other = Job.of(Pipeline.named("other", WORDS.format()).build(), new MemoryStore());
            assertThatThrownBy(() -> Served.at(other, port, ""))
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
            assertThat(Web.get(dashboard.url() + "health").body()).isEqualTo("{\"state\":\"never-run\"}");
            assertThat(Web.get(dashboard.url() + "api/overview").statusCode()).isEqualTo(401);
        }
    }

    @Test
    void fiftyViewersAtOnceShareOneReading() throws Exception {
        MemoryStore memory = new MemoryStore();
        TestDriver.of(Job.of(WORDS, memory), Instant.now()).send("a");
        AtomicLong scans = new AtomicLong();
        CountDownLatch storeAnswers = new CountDownLatch(1);
        Store.Provider store = () -> (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("scan") && arguments[0].equals("count:words")) {
                        scans.incrementAndGet();
                        storeAnswers.await();
                    }
                    return method.invoke(memory, arguments);
                });
        ExecutorService viewers = Executors.newFixedThreadPool(VIEWERS);
        try (Dashboard dashboard = serve(store, 0, "")) {
            List<Future<String>> answers = IntStream.range(0, VIEWERS)
                    .mapToObj(viewer -> viewers.submit(
                            () -> Web.get(dashboard.url() + "api/counts/words").body()))
                    .toList();
            Rig.until("the server is answering all viewers at once", () -> threadsAnsweringRequests() == VIEWERS);
            storeAnswers.countDown();

            for (Future<String> answer : answers) {
                assertThat(answer.get()).isEqualTo("[{\"key\":{\"word\":\"a\"},\"clicks\":1}]");
            }
            assertThat(scans).hasValue(1);
        } finally {
            viewers.shutdown();
        }
    }

    @Test
    void aDownloadIsANamedFileAndHeadGivesOnlyItsHeaders() {
        MemoryStore store = new MemoryStore();
        TestDriver.of(Job.of(WORDS, store), Instant.now()).send("a", "b", "a");
        try (Dashboard dashboard = serve(store, 0, "")) {
            String url = dashboard.url() + "api/counts/words?format=csv";

            HttpResponse<String> download = Web.get(url);
            HttpResponse<String> head =
                    Web.send(url, request -> request.method("HEAD", HttpRequest.BodyPublishers.noBody()));

            assertThat(download.body()).isEqualTo("word,clicks\na,2\nb,1\n");
            assertThat(head.body()).isEmpty();
            assertThat(List.of(download, head))
                    .allSatisfy(response -> assertThat(response.headers().map())
                            .containsEntry("content-type", List.of("text/csv; charset=utf-8"))
                            .containsEntry("content-disposition", List.of("attachment; filename*=UTF-8''words.csv"))
                            .containsEntry("cache-control", List.of("no-store")));
            assertThat(Web.get(dashboard.url() + "api/counts/words").headers().firstValue("Age"))
                    .isPresent();
        }
    }

    @Test
    void aStoreThatIsDownIsSaidSoByEveryAnswer() {
        Store.Provider down = () -> (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        return null;
                    }
                    throw new Outage("the store is away");
                });
        try (Dashboard dashboard = serve(down, 0, "")) {
            HttpResponse<String> health = Web.get(dashboard.url() + "health");

            assertThat(health.statusCode()).isEqualTo(503);
            assertThat(health.body()).isEqualTo("{\"state\":\"store-down\",\"detail\":\"the store is away\"}");
            assertThat(Web.get(dashboard.url() + "metrics").body())
                    .endsWith("clicksieve_store_up{pipeline=\"words\"} 0\n");
            assertThat(Web.get(dashboard.url() + "api/counts/words").body())
                    .isEqualTo("{\"error\":\"the store is away\"}");
            assertThat(Web.get(dashboard.url() + "api/overview").body())
                    .contains("store-down")
                    .doesNotContain("counts");
        }
    }

    @Test
    void aPostedLineIsExplainedStepByStep() {
        try (Dashboard dashboard = serve(new MemoryStore(), 0, "")) {
            assertThat(Web.post(dashboard.url() + "api/explain", "spark").body())
                    .contains("count words", "spark", "counted");
            assertThat(Web.post(dashboard.url() + "api/explain?source=other", "spark")
                            .body())
                    .isEqualTo("{\"error\":\"there is no such source\"}");
        }
    }

    private static long threadsAnsweringRequests() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Stream.of(stack)
                        .anyMatch(frame -> frame.getClassName().equals(SharedReading.class.getName())
                                && frame.getMethodName().equals("by")))
                .filter(stack ->
                        Stream.of(stack).anyMatch(frame -> frame.getClassName().equals(Routes.class.getName())))
                .count();
    }
}
