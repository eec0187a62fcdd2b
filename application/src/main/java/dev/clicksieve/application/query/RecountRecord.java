package dev.clicksieve.application.query;

import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one recount has replaced.
 *
 * @param from the start of its range, or empty text for none, as with {@code to}
 * @param lists the {@link LoadStatus#version} of each list that it used, by name, as with {@code tables}
 */
public record RecountRecord(
        Instant at,
        String from,
        String to,
        long changedRows,
        Map<String, String> lists,
        Map<String, String> tables,
        List<Totals> totals) {
    /** The numbers of all replaced rows of a count, as {@link Row#json} has them. */
    public record Totals(String count, Map<String, Object> before, Map<String, Object> after) {
        public static Totals of(RowChange total) {
            return new Totals(
                    total.count(),
                    total.before().orElseThrow().jsonOfNumbers(),
                    total.after().orElseThrow().jsonOfNumbers());
        }
    }

    /** The JSON object that {@code status --format json} prints. */
    public Map<String, Object> json() {
        return Json.object(
                "at",
                at,
                "counts",
                totals.stream().map(Totals::count).toList(),
                "from",
                Optional.of(from).filter(time -> !time.isEmpty()),
                "to",
                Optional.of(to).filter(time -> !time.isEmpty()),
                "changed_rows",
                changedRows,
                "lists",
                lists,
                "tables",
                tables,
                "totals",
                totals.stream()
                        .map(count ->
                                Json.object("count", count.count(), "before", count.before(), "after", count.after()))
                        .toList());
    }
}
