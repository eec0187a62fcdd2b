package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A value whose clicks a limit blocks for a span of click time. One value can have several bans.
 *
 * @param from the time of the click that caused it
 * @param until in click time, exclusive
 * @param imposed on the clock
 */
public record Ban(String value, Instant from, Instant until, Instant imposed) {
    /** Those that end last come first. */
    public static final Comparator<Ban> LATEST_FIRST = Comparator.comparing(Ban::until)
            .reversed()
            .thenComparing(Ban::value)
            .thenComparing(Ban::from);

    /** Reads the bans of one value: an array with three numbers for each, or in format 1 the end and the clock of one. */
    static List<Ban> read(Limit limit, byte[] value, byte[] stored) {
        if (stored.length == 0) {
            return List.of();
        }
        List<Instant> times = Json.readArray(Values.text(stored)).stream()
                .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
                .toList();
        if (times.size() == 2) {
            // If ban.for was shortened since, the ban still began no later than it was imposed.
            Instant from = Collections.min(List.of(times.get(0).minus(limit.banFor()), times.get(1)));
            return List.of(new Ban(Values.text(value), from, times.get(0), times.get(1)));
        }
        return IntStream.range(0, times.size() / 3)
                .mapToObj(
                        i -> new Ban(Values.text(value), times.get(3 * i), times.get(3 * i + 1), times.get(3 * i + 2)))
                .toList();
    }

    /** Replaces the stored bans of one value. */
    static void write(Limit limit, String value, List<Ban> bans, Changes changes) {
        if (bans.isEmpty()) {
            changes.remove(HashNames.bans(limit), value);
            return;
        }
        changes.put(
                HashNames.bans(limit),
                value,
                Json.write(bans.stream()
                        .flatMap(ban -> Stream.of(ban.from, ban.until, ban.imposed))
                        .map(Instant::toEpochMilli)
                        .toList()));
    }
}
