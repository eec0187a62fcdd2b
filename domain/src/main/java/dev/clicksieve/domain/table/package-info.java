/** Dimension tables, which add fields to clicks. */
@NullMarked
package dev.clicksieve.domain.table;

import org.jspecify.annotations.NullMarked;
