/** Which windows a recount replaces, and what they depend on. */
@NullMarked
package dev.clicksieve.domain.recount;

import org.jspecify.annotations.NullMarked;
