package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Rejection;
import java.time.Instant;
import java.util.Optional;

/**
 * One line of a log that is not blank, before it is parsed.
 *
 * @param number counted from 1 within the slice that was read, blank lines included
 * @param arrival the click's time if the pipeline has no time field
 * @param rejection why no format can read the line, if none can
 */
public record LogLine(Place place, long number, Instant arrival, String text, Optional<Rejection> rejection) {
    /** A line that stands alone, as in a test or an explanation. */
    public static LogLine of(String text, Instant arrival) {
        return new LogLine(new Place("line", 0), 1, arrival, text, Optional.empty());
    }
}
