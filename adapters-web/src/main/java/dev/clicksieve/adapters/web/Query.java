package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.SafeText;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The parameters of a request. */
record Query(Map<String, List<String>> parameters) {

    /** A plus stands for itself, as it does in tokens and in the offsets of times. */
    static Query of(URI uri) {
        Map<String, List<String>> parameters = new HashMap<>();
        for (String parameter : Objects.toString(uri.getRawQuery(), "").split("&", -1)) {
            String[] pair = parameter.replace("+", "%2B").split("=", 2);
            if (!parameter.isEmpty()) {
                parameters
                        .computeIfAbsent(URLDecoder.decode(pair[0], UTF_8), unused -> new ArrayList<>())
                        .add(pair.length > 1 ? URLDecoder.decode(pair[1], UTF_8) : "");
            }
        }
        return new Query(parameters);
    }

    /** Refuses any other parameter, so that a misspelt filter does not give the numbers of everything. */
    Query allowing(List<String> names) {
        for (String name : parameters.keySet()) {
            if (!name.equals("token") && !names.contains(name)) {
                throw new BadRequest("there is no parameter " + SafeText.quoted(name)
                        + (names.isEmpty() ? "" : "; there are " + SafeText.some(names)));
            }
        }
        return this;
    }

    /** The last value, or empty text. */
    String get(String name) {
        return all(name).stream().reduce("", (earlier, later) -> later);
    }

    /** Whether a flag is given, with or without a value. */
    boolean isSet(String name) {
        return !all(name).isEmpty() && !get(name).equals("false");
    }

    List<String> all(String name) {
        return parameters.getOrDefault(name, List.of());
    }
}
