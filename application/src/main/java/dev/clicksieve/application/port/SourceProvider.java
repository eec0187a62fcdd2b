package dev.clicksieve.application.port;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach one of a pipeline's several sources. Each method is given the source's scope: a name that stays the same
 * when the source is renamed, and under which it keeps whatever it stores on disk. The scope of a source that was once
 * the pipeline's only one is empty.
 */
@Api
public interface SourceProvider {

    /** The identity that the source would have, found without opening it. */
    SourceIdentity identity(String scope, Pipeline pipeline);

    /** After an {@link Outage}, it is called again until it succeeds. */
    Source open(String scope, Reading reading);

    /** Opens the source for a recount, beside a run that may have it open too. */
    default Replay replay(String scope, Pipeline pipeline) {
        throw new Refusal(identity(scope, pipeline).name() + " cannot be read again for a recount");
    }

    /**
     * The scopes under which sources of this kind keep lines on disk. Each has the name of the identity that wrote them
     * last, or empty text if that is not known.
     */
    default Map<String, String> writersByScope() {
        return Map.of();
    }

    /** Opens the source beside a run, to be drained without any effect. That shows which lines are waiting. */
    default Optional<Source> lookInto(String scope, Reading reading) {
        return Optional.empty();
    }

    /** Whether lines wait with their senders while no run receives them, where {@link #lookInto} cannot see them. */
    default boolean hasSenders() {
        return false;
    }

    /** Whether the first run skips the lines that are there already, by {@link Source#positionOfEnd}. */
    default boolean startsNow() {
        return false;
    }
}
