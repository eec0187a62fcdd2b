package dev.clicksieve.storage.statement;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The statements that one store has under one count's name. The pieces of a new one are written first, and count only
 * once one transaction has added its header.
 */
public record Shelf(Store store, String name) {
    /** The id of the statement whose pieces are being written, and how many of them have been. It guards each step. */
    private static final String DRAFT = "draft";

    private static final int BYTES_PER_WRITE = 1 << 20;

    /** The names under which a store has statements. */
    public static List<String> namesIn(Store store) {
        String prefix = HashNames.statements("");
        return store.hashes().stream()
                .filter(hash -> hash.startsWith(prefix))
                .map(hash -> hash.substring(prefix.length()))
                .toList();
    }

    /** Gives the statements another name. Any that have that name already are put aside, and never deleted. */
    public void rename(String to, Changes changes) {
        Map<String, String> own = store.entries(index());
        if (own.isEmpty()) {
            return;
        }
        Shelf target = new Shelf(store, to);
        String aside = HashNames.statements(to + "-former-" + Values.randomId());
        store.entries(target.index()).forEach((field, header) -> changes.put(aside, field, header));
        changes.drop(index()).drop(target.index());
        own.forEach((field, header) -> changes.put(target.index(), field, header));
    }

    /** By their numbers. */
    NavigableMap<Integer, Header> headers() {
        NavigableMap<Integer, Header> headers = new TreeMap<>();
        store.entries(index()).forEach((field, json) -> {
            if (!field.equals(DRAFT)) {
                headers.put(Integer.valueOf(field), Header.read(json));
            }
        });
        return headers;
    }

    /** Whether it has the pieces of a statement, of which the last is written with the header. Redis may have lost them. */
    boolean holds(Header header) {
        return pieceOf(header, header.size().pieces() - 1).length > 0;
    }

    /** It is empty if it is not here. */
    byte[] pieceOf(Header header, int number) {
        return Reads.value(store, HashNames.statement(header.id()), Values.of(number));
    }

    /**
     * Adds a statement, or writes its pieces again.
     *
     * @throws Refusal if another statement has its number, or is being written
     */
    void add(Book book) {
        Header header = book.header();
        String number = String.valueOf(header.number());
        Map<String, String> index = store.entries(index());
        String known = index.getOrDefault(number, "");
        require(known.isEmpty() || Header.read(known).id().equals(header.id()));
        Changes changes = Changes.guardedBy(index(), number, known);
        String abandoned = index.getOrDefault(DRAFT, "").split(" ", 2)[0];
        if (!abandoned.isEmpty()) {
            changes.drop(HashNames.statement(abandoned));
        }
        String hash = HashNames.statement(header.id());
        for (int piece = 0, bytes = BYTES_PER_WRITE; piece < header.size().pieces(); piece++) {
            if (bytes >= BYTES_PER_WRITE) {
                String step = header.id() + " " + piece;
                require(store.apply(changes.put(index(), DRAFT, step)));
                changes = Changes.guardedBy(index(), DRAFT, step);
                bytes = 0;
            }
            byte[] packed = book.pieces().apply(piece);
            changes.put(hash, Values.of(piece), packed);
            bytes += packed.length;
        }
        require(store.apply(changes.remove(index(), DRAFT).put(index(), number, Json.write(header))));
    }

    private void require(boolean isOurTurn) {
        if (!isOurTurn) {
            throw new Refusal("another close of count " + name
                    + " has come between, or the store has gone back; see statement --list, and close again");
        }
    }

    private String index() {
        return HashNames.statements(name);
    }
}
