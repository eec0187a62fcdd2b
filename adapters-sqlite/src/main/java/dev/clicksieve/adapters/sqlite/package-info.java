/** The store, in one local file, with nothing to install. */
@NullMarked
package dev.clicksieve.adapters.sqlite;

import org.jspecify.annotations.NullMarked;
