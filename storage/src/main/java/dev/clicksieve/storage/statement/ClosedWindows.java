package dev.clicksieve.storage.statement;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a reset leaves of the statements' windows. The logs that were billed may be gone, so they come back partial. */
public final class ClosedWindows {
    private ClosedWindows() {}

    public static void noteResetOfAll(Store store, Optional<Store> witness, Changes changes) {
        Stream.concat(Stream.of(store), witness.stream())
                .flatMap(either -> Shelf.namesIn(either).stream())
                .distinct()
                .forEach(count -> noteReset(count, store, witness, changes));
    }

    public static void noteReset(String count, Store store, Optional<Store> witness, Changes changes) {
        List<Book> books = new Archive(count, count, store, witness).books();
        books.stream()
                .flatMap(book -> book.sections().stream())
                .map(Section::window)
                .min(Long::compare)
                .map(first -> new TimeSpan(
                        first, books.get(books.size() - 1).header().range().to()))
                .ifPresent(closed ->
                        changes.put(HashNames.CLOSED_AT_RESET, Values.of(count), Values.of(TimeSpans.of(closed))));
    }

    /** The windows of a count that had been billed when it was last reset. */
    static TimeSpans atReset(String count, Store store) {
        return Values.spans(Values.of(Reads.text(store, HashNames.CLOSED_AT_RESET, count)));
    }
}
