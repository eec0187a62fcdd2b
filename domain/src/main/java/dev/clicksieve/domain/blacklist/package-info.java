/** Blacklists, and the ways in which an entry can match a value. */
@NullMarked
package dev.clicksieve.domain.blacklist;

import org.jspecify.annotations.NullMarked;
