package dev.clicksieve.adapters.web;

import dev.clicksieve.domain.text.Json;
import java.util.Map;

/** An HTTP response. */
record Reply(int status, String type, String body) {
    static Reply json(int status, Object tree) {
        return new Reply(status, "application/json", Json.write(tree));
    }

    static Reply error(int status, String sentence) {
        return json(status, Map.of("error", sentence));
    }
}
