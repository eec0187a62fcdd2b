package dev.clicksieve.application.query;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.Json;
import java.util.Map;
import java.util.Optional;

/**
 * A row of a statement, or a correction: how much a row of an earlier statement's range has changed since it was last
 * billed. A correction has only the lines and the sums.
 *
 * @param corrects the number of that earlier statement
 */
@Api
public record StatementLine(Optional<Integer> corrects, Row row) {
    public Map<String, Object> json() {
        Map<String, Object> json = Json.object("corrects", corrects);
        json.putAll(row.json());
        return json;
    }
}
