/** Counts, with their windows, sums and distinct values. */
@NullMarked
package dev.clicksieve.domain.count;

import org.jspecify.annotations.NullMarked;
