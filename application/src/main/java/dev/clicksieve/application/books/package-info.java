/** Internal: what is kept in the store and how. The arithmetic of a commit is here, once for every store. */
@NullMarked
package dev.clicksieve.application.books;

import org.jspecify.annotations.NullMarked;
