package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * Decides who may use the dashboard. If there is a token, a request must give it. Otherwise the server is on loopback,
 * and a request must name a loopback host, which keeps other sites from reading the answers by DNS rebinding.
 */
record AccessControl(String token) {

    Optional<Reply> refusal(HttpExchange exchange, String tokenInUrl) {
        if (token.isEmpty()) {
            String host = header(exchange, "Host").toLowerCase(Locale.ROOT);
            boolean isLoopback = host.matches("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
            return isLoopback
                    ? Optional.empty()
                    : Optional.of(Reply.error(403, "ask for this page as localhost or 127.0.0.1"));
        }
        // Cookies take no notice of ports, and one host may have several dashboards.
        String cookie = "clicksieve-" + exchange.getLocalAddress().getPort() + "=" + URLEncoder.encode(token, UTF_8);
        // A token that was copied often has a space at its end.
        if (same(tokenInUrl.strip(), token.strip()) && !tokenInUrl.isEmpty()) {
            exchange.getResponseHeaders().set("Set-Cookie", cookie + "; HttpOnly; SameSite=Strict");
            return Optional.empty();
        }
        boolean isKnown = same(header(exchange, "Authorization"), "Bearer " + token)
                || Arrays.stream(header(exchange, "Cookie").split(";")).anyMatch(given -> same(given.strip(), cookie));
        return isKnown
                ? Optional.empty()
                : Optional.of(Reply.error(401, "give the token, as ?token= or as a bearer token"));
    }

    @Override
    public String toString() {
        return "AccessControl";
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
    }

    private static boolean same(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
