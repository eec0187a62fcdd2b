/** A store, a source and a driver that live in memory, for dry runs and for testing pipelines. */
@NullMarked
package dev.clicksieve.application.memory;

import org.jspecify.annotations.NullMarked;
