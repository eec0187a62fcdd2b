package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.SelectionText;
import dev.clicksieve.domain.format.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The server. It only reads the store, so it can run beside a job or outlive it. */
public final class Dashboard implements AutoCloseable {
    private static final int THREADS = 64;
    private static final int MOST_BODY_BYTES = 64 * 1024;
    private static final String COUNTS = "/api/counts/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> ASSETS = Map.of(
            "/", "index.html",
            "/page.css", "page.css",
            "/page.js", "page.js",
            "/panels.js", "panels.js",
            "/charts.js", "charts.js",
            "/dom.js", "dom.js",
            "/uplot.js", UPLOT + "uPlot.iife.min.js",
            "/uplot.css", UPLOT + "uPlot.min.css");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Dashboard::daemon);
    private final String host;
    private final AccessControl access;
    private final Api api;

    /**
     * Starts to serve.
     *
     * @param token may be empty only for a loopback address
     * @param layout of the lines that are pasted to be explained
     */
    public Dashboard(Job job, InetSocketAddress address, String token, Supplier<Layout> layout) {
        host = address.getHostString().contains(":") ? "[" + address.getHostString() + "]" : address.getHostString();
        InetSocketAddress resolved = new InetSocketAddress(address.getHostString(), address.getPort());
        String name = host + ":" + address.getPort();
        if (token.isEmpty()
                && !resolved.isUnresolved()
                && !resolved.getAddress().isLoopbackAddress()) {
            throw new Refusal(
                    "the dashboard on " + name + " could be reached from other machines, so it needs a token");
        }
        // Keeps a client that never finishes its request from holding a thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "15");
        try {
            server = HttpServer.create(resolved, THREADS);
        } catch (IOException e) {
            throw new Refusal("cannot serve the dashboard on " + name + ": " + e.getMessage(), e);
        }
        access = new AccessControl(token);
        api = new Api(job, layout);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://" + host + ":" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        api.close();
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "clicksieve-dashboard");
        thread.setDaemon(true);
        return thread;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, List<String>> parameters =
                    parameters(Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
            Optional<Reply> refusal = access.refusal(exchange, last(parameters, "token"));
            Reply reply = refusal.isPresent() ? refusal.get() : route(exchange, parameters);
            Map.of(
                            "Content-Type", reply.type(),
                            "Cache-Control", "no-store",
                            "X-Content-Type-Options", "nosniff",
                            "Referrer-Policy", "no-referrer",
                            "Content-Security-Policy",
                                    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'")
                    .forEach(exchange.getResponseHeaders()::set);
            byte[] body = exchange.getRequestMethod().equals("HEAD")
                    ? new byte[0]
                    : reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length > 0 ? body.length : -1);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply route(HttpExchange exchange, Map<String, List<String>> parameters) throws IOException {
        String path = exchange.getRequestURI().getPath();
        boolean isExplain = path.equals("/api/explain");
        if (!(isExplain ? Set.of("POST") : Set.of("GET", "HEAD")).contains(exchange.getRequestMethod())) {
            return Reply.error(405, isExplain ? "post the line" : "the dashboard is read-only");
        } else if (isExplain) {
            byte[] body = exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1);
            return body.length > MOST_BODY_BYTES
                    ? Reply.error(413, "a line to explain has at most 64 KiB")
                    : api.explain(new String(body, UTF_8));
        } else if (path.startsWith(COUNTS)) {
            UnaryOperator<String> given = name -> last(parameters, name);
            boolean total =
                    parameters.containsKey("total") && !given.apply("total").equals("false");
            return api.rows(
                    path.substring(COUNTS.length()),
                    new SelectionText(
                            given.apply("top"),
                            given.apply("per"),
                            given.apply("last"),
                            given.apply("from"),
                            given.apply("to"),
                            total,
                            given.apply("sort"),
                            parameters.getOrDefault("where", List.of())));
        }
        return switch (path) {
            case "/api/overview" -> api.overview();
            case "/health" -> api.health();
            case "/metrics" -> api.metrics();
            default -> asset(path);
        };
    }

    private static Reply asset(String path) throws IOException {
        String resource = ASSETS.get(path);
        if (resource == null) {
            return Reply.error(404, "there is no such page");
        }
        try (InputStream content = requireNonNull(Dashboard.class.getResourceAsStream(resource))) {
            return new Reply(
                    200,
                    TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8",
                    new String(content.readAllBytes(), UTF_8));
        }
    }

    /** A plus stands for itself, as it does in tokens and in the offsets of times. */
    private static Map<String, List<String>> parameters(String query) {
        Map<String, List<String>> parameters = new HashMap<>();
        for (String parameter : query.split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            parameters
                    .computeIfAbsent(pair[0], unused -> new ArrayList<>())
                    .add(pair.length > 1 ? URLDecoder.decode(pair[1].replace("+", "%2B"), UTF_8) : "");
        }
        return parameters;
    }

    private static String last(Map<String, List<String>> parameters, String name) {
        return parameters.getOrDefault(name, List.of()).stream().reduce("", (earlier, later) -> later);
    }
}
