package dev.clicksieve.acceptance.bad.application;

import dev.clicksieve.application.port.Store;

/** Breaks the rule that a use case never touches a hash. */
public final class ReadsAHash {
    boolean hasCounts(Store store) {
        return store.has("ledger");
    }
}
