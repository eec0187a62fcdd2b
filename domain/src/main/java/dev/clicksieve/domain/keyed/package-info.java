/** What limits and joins have in common: state by key and window, which is forgotten after a time. */
@NullMarked
package dev.clicksieve.domain.keyed;

import org.jspecify.annotations.NullMarked;
