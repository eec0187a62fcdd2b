/** Real processes on loopback, for tests and benchmarks to start and to kill. */
@NullMarked
package dev.clicksieve.rig;

import org.jspecify.annotations.NullMarked;
