package dev.clicksieve.application.books;

import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.List;

/**
 * A value whose clicks a limit blocks.
 *
 * @param until in click time
 * @param imposed on the clock
 */
public record Ban(String value, Instant until, Instant imposed) {
    static Ban read(byte[] value, byte[] stored) {
        List<String> times = Json.readArray(Values.text(stored));
        return new Ban(
                Values.text(value),
                Instant.ofEpochMilli(Long.parseLong(times.get(0))),
                Instant.ofEpochMilli(Long.parseLong(times.get(1))));
    }

    String stored() {
        return Json.write(List.of(until.toEpochMilli(), imposed.toEpochMilli()));
    }
}
