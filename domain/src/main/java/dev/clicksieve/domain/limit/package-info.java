/** Limits and bans. */
@NullMarked
package dev.clicksieve.domain.limit;

import org.jspecify.annotations.NullMarked;
