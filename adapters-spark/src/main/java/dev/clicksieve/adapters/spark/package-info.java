/** Runs the batch loop on Spark Streaming, and offers the rules to Spark jobs of your own. */
@NullMarked
package dev.clicksieve.adapters.spark;

import org.jspecify.annotations.NullMarked;
