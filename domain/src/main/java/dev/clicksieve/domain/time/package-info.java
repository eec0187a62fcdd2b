/** Times, spans and windows. */
@NullMarked
package dev.clicksieve.domain.time;

import org.jspecify.annotations.NullMarked;
