/** Text as UTF-8 bytes, as JSON, and as it is safe to show. */
@NullMarked
package dev.clicksieve.domain.text;

import org.jspecify.annotations.NullMarked;
