package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which windows of a count are closed, and how some of its rows have changed since they were billed.
 *
 * @param pending the first of the corrections that the next statement would have for those rows, by window and key
 * @param isWhole whether those are all
 */
@Api
public record Closings(List<Statement> statements, Map<List<Object>, Row> pending, boolean isWhole) {
    public static final Closings NONE = new Closings(List.of(), Map.of(), true);

    static final int MOST_PENDING = 100_000;

    static List<Object> placeOf(Row row) {
        return List.of(
                row.window().map(OffsetDateTime::toEpochSecond),
                List.copyOf(row.key().values()));
    }

    /** The same for rows that were added up by other fields, of which no correction is known. */
    public Closings withoutRows() {
        return new Closings(statements, Map.of(), true);
    }

    /** The number of the statement whose range holds a row's window. A total has none. */
    public Optional<Integer> statementOf(Row row) {
        return row.window()
                .flatMap(window -> statements.stream()
                        .filter(statement -> statement.range().contains(window.toEpochSecond()))
                        .findFirst())
                .map(Statement::number);
    }

    /** Today's lines and sums of a row, less those that were billed. */
    public Optional<Row> unbilledOf(Row row) {
        return pending.isEmpty() ? Optional.empty() : Optional.ofNullable(pending.get(placeOf(row)));
    }

    /** A row's own JSON, and its marks. */
    public Map<String, Object> jsonOf(Row row) {
        Map<String, Object> json = row.json();
        json.putAll(Json.object(
                "statement", statementOf(row), "unbilled", unbilledOf(row).map(Row::jsonOfNumbers)));
        return json;
    }

    /** Says how far the count is closed, and how many of the rows differ, unless none of their windows is closed. */
    public Optional<String> sentence() {
        String differences = pending.isEmpty()
                ? "."
                : ". " + (isWhole ? "" : "At least ") + SafeText.number(pending.size())
                        + (pending.size() == 1 ? " row differs" : " rows differ")
                        + " from what was billed; close --dry-run lists the corrections.";
        return statements.stream()
                .reduce((earlier, later) -> later)
                .map(last -> "Statement " + last.number() + " has closed the windows up to " + last.to() + differences);
    }
}
