/** Real processes on loopback, for tests and benchmarks to start and to kill. */
@NullMarked
package dev.clicksieve.acceptance.rig;

import org.jspecify.annotations.NullMarked;
