/** The pipeline, and the way of a line through it. */
@NullMarked
package dev.clicksieve.domain.sieve;

import org.jspecify.annotations.NullMarked;
