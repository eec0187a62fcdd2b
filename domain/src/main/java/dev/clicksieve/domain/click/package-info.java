/** Clicks on their way through the stages, a block at a time, and what becomes of each. */
@NullMarked
package dev.clicksieve.domain.click;

import org.jspecify.annotations.NullMarked;
