package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.table.Lookup;

/** A look-up whose rows never change, so that an evaluator may keep them from one batch to the next. */
public interface VersionedLookup extends Lookup {
    /** No other table, and no other version of this one, has the same text. */
    String version();

    /** Opens a session for an evaluator that keeps the rows itself. It asks the source about every key. */
    Session openUncached();
}
