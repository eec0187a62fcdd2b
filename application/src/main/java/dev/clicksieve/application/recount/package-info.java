/** Counts history again beside a running job, and swaps the result in. */
@NullMarked
package dev.clicksieve.application.recount;

import org.jspecify.annotations.NullMarked;
