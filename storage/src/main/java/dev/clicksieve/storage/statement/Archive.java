package dev.clicksieve.storage.statement;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.storage.hashes.HashNames;
import io.vavr.control.Try;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** The statements of one count in the store, together with their copies in the witness. Either may have lost some. */
final class Archive {
    private final String name;
    private final Shelf inStore;
    private final Optional<Shelf> copies;

    /**
     * The witness has a renamed count under its new name, even if the store has gone back to the earlier one.
     *
     * @param storedName differs from the name until a run has taken up a rename
     */
    Archive(String name, String storedName, Store store, Optional<Store> witness) {
        this.name = name;
        this.inStore = new Shelf(store, storedName);
        this.copies = witness.map(local ->
                new Shelf(local, headersOf(new Shelf(local, storedName)).isEmpty() ? name : storedName));
    }

    /** Oldest first. */
    List<Book> books() {
        NavigableMap<Integer, Header> headers = inStore.headers();
        copies.map(Archive::headersOf).ifPresent(headers::putAll);
        if (!headers.isEmpty() && headers.lastKey() != headers.size()) {
            throw new Refusal("some statements of count " + name + " before number " + headers.lastKey()
                    + " are missing; restore the store or the state folder from a backup");
        }
        return headers.values().stream()
                .map(header -> new Book(header, piece -> pieceOf(header, piece)))
                .toList();
    }

    /** Gives each side the statements that it lacks. It refuses if the witness cannot be used. */
    void mend() {
        List<Book> books = books();
        for (Shelf shelf : shelves()) {
            Map<Integer, Header> own = shelf.headers();
            for (Book book : books) {
                Header known = own.get(book.header().number());
                if (known != null && !known.id().equals(book.header().id())) {
                    throw new Refusal("the store and the state folder have two different statements " + known.number()
                            + " of count " + name + ", as it was closed with another state folder after the store went"
                            + " back; keep both, and go on with the state folder that the later one was made with");
                } else if (known == null || !shelf.holds(known)) {
                    shelf.add(book);
                }
            }
        }
    }

    /** The store comes first, as all who close share it. The next close mends what a kill leaves undone. */
    void add(Book book) {
        inStore.add(book);
        try {
            copies.ifPresent(shelf -> shelf.add(book));
        } catch (Outage | Refusal e) {
            throw new Refusal(
                    "statement " + book.header().number() + " was made, but the state folder has no copy of it ("
                            + e.getMessage() + "); print it with statement, and the next close will copy it",
                    e);
        }
    }

    /** A witness that cannot be opened says nothing to a reader, as only the job's user may read it. */
    private static Map<Integer, Header> headersOf(Shelf copies) {
        return Try.of(() -> copies.store().has(HashNames.statements(copies.name())))
                        .getOrElse(false)
                ? copies.headers()
                : Map.of();
    }

    private List<Shelf> shelves() {
        return Stream.concat(Stream.of(inStore), copies.stream()).toList();
    }

    private byte[] pieceOf(Header header, int number) {
        for (Shelf shelf : shelves()) {
            byte[] piece = shelf.pieceOf(header, number);
            if (piece.length > 0) {
                return piece;
            }
        }
        throw new Refusal("the lines of statement " + header.number() + " of count " + name
                + " have vanished; restore the store or the state folder from a backup");
    }
}
