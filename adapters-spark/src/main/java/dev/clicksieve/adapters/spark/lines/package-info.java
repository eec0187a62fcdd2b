/** Brings lines to the engine's tasks, also from a user's RDDs and {@code Dataset}s, and turns clicks into rows. It touches Spark and the ports. */
@NullMarked
package dev.clicksieve.adapters.spark.lines;

import org.jspecify.annotations.NullMarked;
