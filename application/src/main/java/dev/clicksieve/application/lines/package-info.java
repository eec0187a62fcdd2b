/** Finds the lines behind a number in the output. It touches only {@code query}. */
@NullMarked
package dev.clicksieve.application.lines;

import org.jspecify.annotations.NullMarked;
