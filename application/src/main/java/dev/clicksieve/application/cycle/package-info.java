/** The batch use case and the loop around it. Start with {@link dev.clicksieve.application.cycle.BatchLoop}. */
@NullMarked
package dev.clicksieve.application.cycle;

import org.jspecify.annotations.NullMarked;
