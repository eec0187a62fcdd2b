/**
 * The state of limits, as the store exchanges it with the engine's keyed stage and shows it to readers. It uses only the
 * domain and the ports.
 */
@NullMarked
package dev.clicksieve.application.limit;

import org.jspecify.annotations.NullMarked;
