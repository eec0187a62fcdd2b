/** The store, on Redis: standalone, behind Sentinel, or in one slot of a Cluster. */
@NullMarked
package dev.clicksieve.adapters.redis;

import org.jspecify.annotations.NullMarked;
