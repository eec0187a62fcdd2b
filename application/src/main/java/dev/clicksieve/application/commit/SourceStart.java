package dev.clicksieve.application.commit;

import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code start: now} began. It is the value of the mark {@link Witness#START}.
 *
 * @param source the name of its identity
 * @param at is null if an earlier release has stored it
 */
public record SourceStart(
        String source, Map<String, String> marks, @Nullable Instant at) {
    /** When each start among some marks was, in epoch milliseconds, by the mark's name. */
    public static Map<String, Long> timesIn(Map<String, String> marks) {
        Map<String, Long> times = new HashMap<>();
        marks.forEach((mark, json) -> {
            if (Witness.isStart(mark) && !json.isEmpty()) {
                Optional.ofNullable(Json.read(json, SourceStart.class).at)
                        .ifPresent(at -> times.put(mark, at.toEpochMilli()));
            }
        });
        return times;
    }
}
