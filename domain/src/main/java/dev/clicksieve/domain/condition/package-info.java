/** The tests of values that {@code only} applies. */
@NullMarked
package dev.clicksieve.domain.condition;

import org.jspecify.annotations.NullMarked;
