/** The limits of a batch: routing clicks to shards, judging each shard, and gathering the decisions. */
@NullMarked
package dev.clicksieve.application.limit;

import org.jspecify.annotations.NullMarked;
