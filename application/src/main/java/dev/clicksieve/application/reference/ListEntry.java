package dev.clicksieve.application.reference;

import dev.clicksieve.domain.blacklist.Entries;
import java.time.Instant;
import java.util.Optional;

/**
 * An entry of a stored list, and what its author said of it.
 *
 * @param until the click time from which it blocks no more; empty for ever
 */
public record ListEntry(String value, Instant added, Optional<Instant> until, String reason) {

    public Instant end() {
        return until.orElse(Entries.NO_END);
    }

    public boolean hasEndedBy(Instant time) {
        return !time.isBefore(end());
    }
}
