package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Read, add, write: for the cells of one count, in all their windows at once, and one measure at a time. */
final class CellUpdate {
    /** A stored sketch may have 16 KiB, so this bounds what is read before its weight is known. */
    private static final int CELLS_PER_READ = 2000;

    interface Addition {
        byte[] plus(Cells cells, int cell, byte[] stored);
    }

    /** The cells of one window from {@code first} on, by their names in the store. */
    private record Piece(long window, Cells cells, int first, List<byte[]> fields) {}

    private final Count count;
    private final Store store;
    private final Changes changes;
    private final Map<String, Long> newFields;
    private final List<List<Piece>> reads = new ArrayList<>();

    CellUpdate(Count count, Map<Long, Cells> windows, PendingCommit commit) {
        this.newFields = commit.newFields();
        this.count = count;
        this.store = commit.store();
        this.changes = commit.changes();
        int room = 0;
        for (Map.Entry<Long, Cells> window : windows.entrySet()) {
            Cells cells = window.getValue();
            for (int first = 0; first < cells.size(); ) {
                if (room == 0) {
                    reads.add(new ArrayList<>());
                    room = CELLS_PER_READ;
                }
                int taken = Math.min(room, cells.size() - first);
                List<byte[]> fields = IntStream.range(first, first + taken)
                        .mapToObj(cell -> Values.field(count, cells.key(cell)))
                        .toList();
                reads.get(reads.size() - 1).add(new Piece(window.getKey(), cells, first, fields));
                first += taken;
                room -= taken;
            }
        }
    }

    void each(BiFunction<Count, Long, String> hashOf, Addition addition) {
        for (List<Piece> pieces : reads) {
            List<Store.Fields> wanted = pieces.stream()
                    .map(piece -> new Store.Fields(hashOf.apply(count, piece.window()), piece.fields()))
                    .toList();
            List<List<byte[]>> stored = store.get(wanted);
            for (int i = 0; i < pieces.size(); i++) {
                add(pieces.get(i), wanted.get(i).hash(), stored.get(i), addition);
            }
        }
    }

    private void add(Piece piece, String hash, List<byte[]> stored, Addition addition) {
        long added = 0;
        for (int i = 0; i < stored.size(); i++) {
            byte[] after = addition.plus(piece.cells(), piece.first() + i, stored.get(i));
            if (!Arrays.equals(stored.get(i), after)) {
                changes.put(hash, piece.fields().get(i), after);
                added += stored.get(i).length == 0 ? 1 : 0;
            }
        }
        newFields.merge(hash, added, Long::sum);
    }
}
