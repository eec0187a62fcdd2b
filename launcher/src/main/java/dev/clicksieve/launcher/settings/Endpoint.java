package dev.clicksieve.launcher.settings;

import java.net.InetSocketAddress;

/** Where the dashboard or the HTTP source is served. The token is empty if there is none. */
public record Endpoint(InetSocketAddress address, String token) {

    static Endpoint read(Setting server) {
        Setting listen = server.isMapping()
                ? server.allowing("listen", "token").get("listen").required()
                : server;
        Endpoint endpoint = new Endpoint(listen.address(), server.get("token").text());
        if (server.get("token").isWritten() && endpoint.token().isBlank()) {
            server.get("token").reportErrorOnce("is empty; give it a value, or leave the key out");
        } else if (endpoint.token().isEmpty()
                && !endpoint.address().getHostString().matches("(?i)localhost|127(\\.\\d+){3}|::1")) {
            server.reportError(
                    "can be reached from other machines, so it needs a token: {listen: ADDRESS, token: \"${TOKEN}\"}");
        }
        return endpoint;
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
