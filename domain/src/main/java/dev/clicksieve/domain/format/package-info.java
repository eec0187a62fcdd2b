/** Turns bytes into lines, and lines into fields. */
@NullMarked
package dev.clicksieve.domain.format;

import org.jspecify.annotations.NullMarked;
