package dev.clicksieve.rig;

import io.vavr.control.Try;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.UnaryOperator;

/** Requests to the servers that a test has started. */
public final class Web {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Web() {}

    public static HttpResponse<String> get(String url) {
        return send(url, request -> request);
    }

    public static HttpResponse<String> post(String url, String body) {
        return send(url, request -> request.POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    public static HttpResponse<String> send(String url, UnaryOperator<HttpRequest.Builder> details) {
        return Try.of(() -> CLIENT.send(
                        details.apply(HttpRequest.newBuilder(URI.create(url))).build(),
                        HttpResponse.BodyHandlers.ofString()))
                .get();
    }
}
