/** The typed ports to a pipeline's stored state. The storage module implements them, for every store. */
@NullMarked
package dev.clicksieve.application.state;

import org.jspecify.annotations.NullMarked;
