/** Reads what a pipeline has in its store, from any process, and resets it. */
@NullMarked
package dev.clicksieve.application.query;

import org.jspecify.annotations.NullMarked;
