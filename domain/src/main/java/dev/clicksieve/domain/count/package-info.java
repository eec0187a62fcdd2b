/** Counts, with their windows and measures. */
@NullMarked
package dev.clicksieve.domain.count;

import org.jspecify.annotations.NullMarked;
