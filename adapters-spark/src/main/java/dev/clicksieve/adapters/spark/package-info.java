/** Runs the batch cycle on Spark Streaming, and offers its stages to Spark jobs of your own. */
@NullMarked
package dev.clicksieve.adapters.spark;

import org.jspecify.annotations.NullMarked;
