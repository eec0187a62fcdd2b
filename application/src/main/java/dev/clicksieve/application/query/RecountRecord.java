package dev.clicksieve.application.query;

import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one recount has replaced.
 *
 * @param from the start of its range, or empty text for none, as with {@code to}
 * @param flags those of its command that bear on the numbers, such as {@code --no-refill}
 * @param lists the {@link LoadStatus#version} of each list that it used, by name, as with {@code tables}
 */
@Api
public record RecountRecord(
        Instant at,
        String from,
        String to,
        List<String> flags,
        long changedRows,
        Map<String, String> lists,
        Map<String, String> tables,
        List<Totals> totals) {
    /** A stored record may lack the flags. */
    public RecountRecord {
        flags = Objects.requireNonNullElse(flags, List.of());
    }

    /** The numbers of all replaced rows of a count, as {@link Row#json} has them. */
    public record Totals(String count, Map<String, Object> before, Map<String, Object> after) {
        public static Totals of(RowChange total) {
            return new Totals(
                    total.count(),
                    total.before().orElseThrow().jsonOfNumbers(),
                    total.after().orElseThrow().jsonOfNumbers());
        }
    }

    public List<String> counts() {
        return totals.stream().map(Totals::count).toList();
    }

    public TimeSpan range() {
        return new TimeSpan(
                from.isEmpty() ? Long.MIN_VALUE : OffsetDateTime.parse(from).toEpochSecond(),
                to.isEmpty() ? Long.MAX_VALUE : OffsetDateTime.parse(to).toEpochSecond());
    }

    /** The times of all clicks that can lie in its range, by the zones that its counts have. */
    public TimeSpan clickTimes(Pipeline pipeline) {
        return new RecountScope(pipeline, Set.copyOf(counts()), range(), at).timesOfRange();
    }

    /** The command that repeats it. */
    public String command(Pipeline pipeline) {
        boolean tookAll = pipeline.counts().stream().map(Count::name).allMatch(counts()::contains);
        return "recount FILE"
                + (tookAll ? "" : counts().stream().map(" --count "::concat).collect(Collectors.joining()))
                + (from.isEmpty() ? "" : " --from " + from)
                + (to.isEmpty() ? "" : " --to " + to)
                + flags.stream().map(" "::concat).collect(Collectors.joining());
    }

    /** The JSON object that {@code status --format json} prints. */
    public Map<String, Object> json() {
        List<Map<String, Object>> ofCounts = totals.stream()
                .map(count -> Json.object("count", count.count(), "before", count.before(), "after", count.after()))
                .toList();
        return Json.object(
                "at", at,
                "counts", counts(),
                "from", Json.unlessEmpty(from),
                "to", Json.unlessEmpty(to),
                "flags", flags.isEmpty() ? Optional.empty() : flags,
                "changed_rows", changedRows,
                "lists", lists,
                "tables", tables,
                "totals", ofCounts);
    }
}
