/** Fields that are derived from others. */
@NullMarked
package dev.clicksieve.domain.field;

import org.jspecify.annotations.NullMarked;
