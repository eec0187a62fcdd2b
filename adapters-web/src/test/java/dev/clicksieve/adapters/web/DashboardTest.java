package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.PastedLine;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private static final Pipeline WORDS = Pipeline.named("words", Formats.words("word"))
            .count(Count.of("words", "word"))
            .build();

    private static Dashboard serve(Store.Provider store, int port, String token) {
        return new Dashboard(
                Job.of(WORDS, store),
                InetSocketAddress.createUnresolved(Rig.LOOPBACK, port),
                token,
                (input, text) -> new PastedLine(text, WORDS.headlessLayout(), List.of()));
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
        MemoryStore memory = new MemoryStore();
        TestDriver.of(Job.of(WORDS, memory), Instant.now()).send("a");
        AtomicLong scans = new AtomicLong();
        Store.Provider store = () -> (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    scans.addAndGet(method.getName().equals("scan") ? 1 : 0);
                    return method.invoke(memory, arguments);
                });
        try (Dashboard dashboard = serve(store, 0, "")) {
            Instant start = Instant.now();
            assertThat(IntStream.range(0, 200)
                            .parallel()
                            .mapToObj(viewer ->
                                    Web.get(dashboard.url() + "api/overview").statusCode()))
                    .containsOnly(200);
            long readings = 1 + Duration.between(start, Instant.now()).toMillis() / 800;
            assertThat(scans.get()).isBetween(1L, readings);
        }
    }
}
