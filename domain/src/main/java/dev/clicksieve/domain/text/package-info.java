/** The rules for field values, and text as JSON and as it is safe to show. */
@NullMarked
package dev.clicksieve.domain.text;

import org.jspecify.annotations.NullMarked;
