/** The ports that adapters implement: sources, stores, output, and list and table files. */
@NullMarked
package dev.clicksieve.application.port;

import org.jspecify.annotations.NullMarked;
