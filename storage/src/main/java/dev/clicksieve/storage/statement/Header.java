package dev.clicksieve.storage.statement;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * All of a statement but its lines, as it is stored.
 *
 * @param id names the hash of its pieces
 * @param history of the store, which a reset begins anew
 * @param soFar the rejected and unsummed lines of the whole ledger, from which the next statement works out its own
 */
record Header(
        int format,
        String id,
        int number,
        Shape shape,
        Span range,
        Instant closedAt,
        Size size,
        List<Span> partial,
        Statement.Basis basis,
        String history,
        Statement.Basis soFar) {

    static final int FORMAT = 1;

    record Span(long from, long to) {
        static Span of(TimeSpan times) {
            return new Span(times.from(), times.to());
        }

        TimeSpan times() {
            return new TimeSpan(from, to);
        }
    }

    /** @param pieces the last of them lists the {@link Section}s */
    record Size(long rows, long corrections, int pieces) {}

    static Header read(String json) {
        if (!(Json.readTree(json).get("format") instanceof Number format) || format.intValue() > FORMAT) {
            throw new Refusal("a statement has a newer format than this Clicksieve reads; use a newer release");
        }
        return Json.read(json, Header.class);
    }

    Statement statement() {
        return new Statement(
                number,
                shape.count(),
                ZoneId.of(shape.zone()),
                range.times(),
                closedAt,
                size.rows,
                size.corrections,
                partial.stream().map(Span::times).toList(),
                basis);
    }
}
