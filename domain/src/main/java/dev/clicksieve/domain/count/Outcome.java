package dev.clicksieve.domain.count;

import dev.clicksieve.domain.Api;

/** The fates of the lines that a count can take. */
@Api
public enum Outcome {
    COUNTED,
    BLOCKED,

    /** A line that a rule would have blocked if it did not only observe. It is taken once for each such rule, beside its own fate. */
    OBSERVED
}
