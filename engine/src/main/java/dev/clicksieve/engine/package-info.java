/**
 * Internal: the fast paths. They work on blocks of bytes, and property tests hold them equal to the domain's functions.
 */
@NullMarked
package dev.clicksieve.engine;

import org.jspecify.annotations.NullMarked;
