/** Clicks, their fields, and what becomes of each. */
@NullMarked
package dev.clicksieve.domain.click;

import org.jspecify.annotations.NullMarked;
