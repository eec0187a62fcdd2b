/**
 * Statements, in the store and in the witness. It reads the counts and never changes them, and no run's commit waits for
 * it. Start with {@link dev.clicksieve.storage.statement.HashStatements}.
 */
@NullMarked
package dev.clicksieve.storage.statement;

import org.jspecify.annotations.NullMarked;
