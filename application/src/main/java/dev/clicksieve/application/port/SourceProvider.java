package dev.clicksieve.application.port;

import dev.clicksieve.domain.sieve.Pipeline;

/**
 * How to reach one of a pipeline's several sources. Each method is given the source's scope: a name that stays the same
 * when the source is renamed, and under which it keeps whatever it stores on disk. The scope of a source that was once
 * the pipeline's only one is empty.
 */
public interface SourceProvider {

    /** The identity that the source would have, found without opening it. */
    SourceIdentity identity(String scope, Pipeline pipeline);

    /** After an {@link Outage}, it is called again until it succeeds. */
    Source open(String scope, Reading reading);

    /** Opens the source for a recount, beside a run that may have it open too. */
    default Replay replay(String scope, Pipeline pipeline) {
        throw new Refusal(identity(scope, pipeline).name() + " cannot be read again for a recount");
    }

    /** Whether lines are kept on disk under this scope. */
    default boolean keepsLinesUnder(String scope) {
        return false;
    }

    /** Whether the first run skips the lines that are there already, by {@link Source#positionOfEnd}. */
    default boolean startsNow() {
        return false;
    }
}
