/** The pipeline, and the way of a line through it. Start with {@link dev.clicksieve.domain.sieve.Sieve}. */
@NullMarked
package dev.clicksieve.domain.sieve;

import org.jspecify.annotations.NullMarked;
