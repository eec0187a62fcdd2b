package dev.clicksieve.application.port;

import dev.clicksieve.domain.sieve.Passage;
import java.util.Optional;

/**
 * A run of whole lines, which travels to an executor. It may be read several times, and gives the same lines each time
 * or throws an {@link Outage}.
 */
public interface Slice extends Passage {
    /**
     * The name of the position's mark that this slice moves on, under which its lines are numbered from offset 0. Empty
     * where line numbers would mean nothing.
     */
    Optional<String> mark();

    /** About how large it is. */
    long bytes();
}
