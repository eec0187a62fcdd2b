/** Clicksieve beside its peers: one workload, one Redis, and every result checked against the generator's own count. */
@NullMarked
package dev.clicksieve.benchmarks;

import org.jspecify.annotations.NullMarked;
