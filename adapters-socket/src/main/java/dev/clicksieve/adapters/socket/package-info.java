/**
 * Lines from TCP. TCP has no acknowledgement, so they go to a spool on disk first, and are counted exactly once from
 * there on.
 */
@NullMarked
package dev.clicksieve.adapters.socket;

import org.jspecify.annotations.NullMarked;
