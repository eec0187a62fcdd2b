package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides who is answered, and by what. */
final class Routes implements HttpHandler {

    /** It has a digest of the pipeline's name, by which another server of the same pipeline knows this one. */
    static final String PIPELINE_HEADER = "X-Clicksieve-Pipeline";

    private static final int MOST_BODY_BYTES = 64 * 1024;
    private static final String COUNTS = "/api/counts/";
    private static final String LINES = "/api/lines/";
    private static final String STATEMENTS = "/api/statements/";

    private final Supplier<Answers> answers;
    private final AccessControl access;
    private final Map<String, String> headers;
    private volatile Instant viewedAt = Instant.MIN;

    Routes(Supplier<Answers> answers, AccessControl access, String pipelineDigest) {
        this.answers = answers;
        this.access = access;
        this.headers = Map.of(
                "Cache-Control",
                "no-store",
                "X-Content-Type-Options",
                "nosniff",
                "Referrer-Policy",
                "no-referrer",
                "Content-Security-Policy",
                "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
                PIPELINE_HEADER,
                pipelineDigest);
    }

    /** When a page last asked for its numbers. */
    Instant viewedAt() {
        return viewedAt;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = replyTo(exchange);
            try (InputStream body = reply.body()) {
                headers.forEach(exchange.getResponseHeaders()::set);
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
                exchange.sendResponseHeaders(reply.status(), hasBody ? reply.length() : -1);
                body.transferTo(hasBody ? exchange.getResponseBody() : OutputStream.nullOutputStream());
            }
        }
    }

    private Reply replyTo(HttpExchange exchange) throws IOException {
        Query query = Query.of(exchange.getRequestURI());
        String path = exchange.getRequestURI().getPath();
        Optional<Reply> refusal = access.refusal(exchange, query.get("token"));
        boolean isExplain = path.equals("/api/explain");
        try {
            if (refusal.isPresent()) {
                return refusal.get().status() == 401 ? withoutToken(path).orElse(refusal.get()) : refusal.get();
            } else if (!(isExplain ? Set.of("POST") : Set.of("GET", "HEAD")).contains(exchange.getRequestMethod())) {
                return Reply.error(405, isExplain ? "post the line" : "the dashboard is read-only");
            }
            return isExplain ? explain(exchange, query) : route(path, query);
        } catch (BadRequest e) {
            return Reply.error(e.status, String.valueOf(e.getMessage()));
        }
    }

    /** The page asks for the token itself. */
    private Optional<Reply> withoutToken(String path) throws IOException {
        return path.equals("/health")
                ? Optional.of(answers.get().health(false))
                : Assets.at(path).map(asset -> path.equals("/") ? asset.withStatus(401) : asset);
    }

    private Reply explain(HttpExchange exchange, Query query) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1);
        return body.length > MOST_BODY_BYTES
                ? Reply.error(413, "a line to explain has at most 64 KiB")
                : answers.get().explain(new String(body, UTF_8), query);
    }

    private Reply route(String path, Query query) throws IOException {
        if (path.startsWith(COUNTS)) {
            return answers.get().rows(path.substring(COUNTS.length()), query);
        } else if (path.startsWith(LINES)) {
            return answers.get().linesOf(path.substring(LINES.length()), query);
        } else if (path.startsWith(STATEMENTS)) {
            return answers.get().statements(path.substring(STATEMENTS.length()), query);
        }
        return switch (path) {
            case "/api/overview" -> {
                viewedAt = Instant.now();
                yield answers.get().overview(query);
            }
            case "/health" -> answers.get().health(true);
            case "/metrics" -> answers.get().metrics();
            default -> Assets.at(path).orElseGet(() -> Reply.error(404, "there is no such page"));
        };
    }
}
