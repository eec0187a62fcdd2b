/** A read-only page on a pipeline's store, the JSON behind it, metrics and a health check. */
@NullMarked
package dev.clicksieve.adapters.web;

import org.jspecify.annotations.NullMarked;
