/** Turns a user's RDDs and {@code Dataset}s into lines for the engine, and clicks into rows. It touches Spark and the ports. */
@NullMarked
package dev.clicksieve.adapters.spark.lines;

import org.jspecify.annotations.NullMarked;
