/**
 * Statements, in the store and in the witness. It reads the counts and never changes them, and no run's commit waits for
 * it. Start with {@link dev.clicksieve.storage.statement.HashStatements}.
 *
 * <p>A {@code Book} is one statement: a {@code Header}, with the count's {@code Shape}, and a {@code Section} for each
 * window, whose lines lie in {@code Pieces}. A {@code Shelf} has the books of one store, and the {@code Archive} joins the
 * store's shelf with the witness's. A window's stamp changes with each commit to it.
 */
@NullMarked
package dev.clicksieve.storage.statement;

import org.jspecify.annotations.NullMarked;
