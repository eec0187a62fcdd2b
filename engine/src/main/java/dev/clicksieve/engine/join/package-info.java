/** Runs the joins of a batch: it holds the lines that seek a partner, pairs them in shards, and says when each goes on. It uses {@code keyed} and what lies below that. */
@NullMarked
package dev.clicksieve.engine.join;

import org.jspecify.annotations.NullMarked;
