package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The lists and tables that are kept in the store, where commands edit them. */
public interface StoredReferences {
    /**
     * Follows the edits of a stored list.
     *
     * @param hadEntries says whether the list had entries when it was last seen, to tell a lost list from a new one
     */
    <H> ReferenceLoader<H> loaderOf(Blacklist list, Broadcaster<H> broadcaster, BooleanSupplier hadEntries);

    <H> ReferenceLoader<H> loaderOf(Table table, Broadcaster<H> broadcaster);

    /** Visits the entries that block clicks of a time, without holding them in memory. */
    void forEachEntry(Blacklist list, Instant clickTime, Consumer<ListEntry> visitor);

    /** Builds a version of a stored list from a copy that its loader has made. */
    Matcher matcherIn(Copy copy, Blacklist list);

    /** The size and age of each that has ever been edited or loaded. */
    List<LoadStatus> statuses();

    /** Opens the versions that are kept in a witness, of lists and tables of any origin. It does no I/O. */
    KeptVersions keptIn(Store.Provider witness);
}
