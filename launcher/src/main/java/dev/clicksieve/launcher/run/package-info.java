/** Wires a pipeline file to Spark and runs it. Nothing outside this package loads Spark. */
@NullMarked
package dev.clicksieve.launcher.run;

import org.jspecify.annotations.NullMarked;
