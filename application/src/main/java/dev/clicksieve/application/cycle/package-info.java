/** The batch cycle: plan, sieve, commit. An engine drives it, and supplies only the parallelism. */
@NullMarked
package dev.clicksieve.application.cycle;

import org.jspecify.annotations.NullMarked;
