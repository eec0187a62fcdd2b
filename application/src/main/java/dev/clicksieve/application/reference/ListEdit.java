package dev.clicksieve.application.reference;

import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One edit of a stored list. The store keeps the latest ones, so that a run follows them without reading the list again.
 *
 * @param after the version of the list that it was made to
 */
record ListEdit(String after, String version, List<Change> changes) {
    static final int KEPT = 256;

    /** A larger edit is not kept, and a run reads the whole list after it. */
    static final int MOST_CHANGES = 10_000;

    /** @param until when the entry stops blocking, which is {@link Instant#MAX} for never; empty if it was removed */
    record Change(String value, boolean wasStored, Optional<Instant> until) {}

    static Optional<ListEdit> read(Store store, Blacklist list, long number) {
        List<List<String>> lines = Values.read(store, HashNames.edits(list), String.valueOf(number % KEPT))
                .lines()
                .map(Json::readArray)
                .toList();
        return lines.stream()
                .findFirst()
                .map(versions -> new ListEdit(
                        versions.get(0),
                        versions.get(1),
                        lines.stream()
                                .skip(1)
                                .map(cells -> new Change(
                                        cells.get(0),
                                        Boolean.parseBoolean(cells.get(1)),
                                        Optional.of(cells.get(2))
                                                .filter(until -> !until.isEmpty())
                                                .map(Instant::parse)))
                                .toList()));
    }

    void writeTo(Changes store, Blacklist list, long number) {
        Stream<List<?>> lines = Stream.concat(
                Stream.of(List.of(after, version)),
                changes.stream()
                        .map(change -> List.of(
                                change.value(),
                                change.wasStored(),
                                change.until().map(Instant::toString).orElse(""))));
        store.put(
                HashNames.edits(list),
                String.valueOf(number % KEPT),
                lines.map(Json::write).collect(Collectors.joining("\n")));
    }
}
