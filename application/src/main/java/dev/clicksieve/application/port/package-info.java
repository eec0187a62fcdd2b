/** What the application needs from the world. Adapters implement these, and know nothing else of each other. */
@NullMarked
package dev.clicksieve.application.port;

import org.jspecify.annotations.NullMarked;
