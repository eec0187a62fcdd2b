package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/** An HTTP response. */
record Reply(int status, String type, Body body, Map<String, String> headers) {

    /** It is written once, and then closed. */
    interface Body extends Closeable {
        long length() throws IOException;

        void writeTo(OutputStream out) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    Reply(int status, String type, String text) {
        this(status, type, bodyOf(text.getBytes(UTF_8)), Map.of());
    }

    static Reply json(int status, Object tree) {
        return new Reply(status, "application/json", Json.write(tree));
    }

    static Reply error(int status, String sentence) {
        return json(status, Map.of("error", sentence));
    }

    Reply withHeader(String name, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(name, value);
        return new Reply(status, type, body, all);
    }

    Reply withStatus(int other) {
        return new Reply(other, type, body, headers);
    }

    private static Body bodyOf(byte[] bytes) {
        return new Body() {
            @Override
            public long length() {
                return bytes.length;
            }

            @Override
            public void writeTo(OutputStream out) throws IOException {
                out.write(bytes);
            }
        };
    }
}
