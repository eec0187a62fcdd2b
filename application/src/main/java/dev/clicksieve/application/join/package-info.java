/** What the engine and the store say to each other about joins, and the lines that wait between batches. It uses the domain, {@code limit} and {@code order}. */
@NullMarked
package dev.clicksieve.application.join;

import org.jspecify.annotations.NullMarked;
