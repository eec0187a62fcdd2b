/** Reads what a pipeline has in its store, from any process, and starts it over. */
@NullMarked
package dev.clicksieve.application.query;

import org.jspecify.annotations.NullMarked;
