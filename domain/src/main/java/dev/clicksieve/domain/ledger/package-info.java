/** The account of what became of every line. */
@NullMarked
package dev.clicksieve.domain.ledger;

import org.jspecify.annotations.NullMarked;
